import VitrineFormats
import VitrineJSON
import VitrineSupport

// How a widget finds its part of a value: by the path that the file gives, or else by the value's shape.
extension SourceValue {
    /// The keys of a push that speak of the card.
    static let cardKeys: Set<String> = ["title", "moreinfo", "status"]
    /// The keys of a push that go with a figure, and may come before it.
    private static let pushedTrimmings: Set<String> = cardKeys.union(["prefix", "suffix", "min", "max", "last"])

    /// The one of its source's `namedFigures` that the widget's id names, as `nas-memory` does.
    var fieldNamedByID: FieldPath? {
        widgetID.lowercased().split { !$0.isLetter }.compactMap { traits?.namedFigures[String($0)] }.last
    }

    /// Whether it is such as `{"Firefox": 30, "Safari": 12}`, which reads as rows.
    var isMapOfFigures: Bool {
        let members = json.object?.filter { namesRow($0.key) } ?? []
        return json.first(of: "value", "current") == .none && members.count > 1
            && members.allSatisfy { $0.value.numeric != nil || $0.value.isNull }
    }

    /// The one figure to show, with the name of its field. Nil if there is none yet.
    func figure(at path: FieldPath?, preferring keys: [String]) throws -> (value: JSON, field: String?)? {
        guard json != "", let found = try path.map({ (try value(at: $0), "\($0)") }) ?? guessFigure(keys) else {
            return nil
        }
        guard found.0.isScalar else {
            let advice = traits?.rowsAge == true ? " Pick one with \"field:\" on the source." : ""
            throw WidgetError(
                "\(found.1.map { "\"\($0)\"" } ?? "The value") is not a single figure; \(found.0.outline).\(advice)")
        }
        if found.0 == json || found.0.string?.looksLikeHTML == true { try refuseMarkup(in: found.0) }
        return found.0.isNull || found.0 == "" ? nil : found
    }

    /// In a list of one row, as a query for some totals gives, a path may start from that row.
    public func value(at path: FieldPath) throws -> JSON {
        guard let rows = json.array, rows.count <= 1, path.description != ".",
            Int(path.description.prefix { $0 != "." }) == nil
        else {
            return try path.value(in: json)
        }
        return try rows.first.map(path.value) ?? .null
    }

    private func guessFigure(_ keys: [String]) throws -> (JSON, String?)? {
        if let usual = traits?.usualFigure, usual.field.find(in: json) != nil {
            let field = fieldNamedByID ?? usual.field
            return (try field.value(in: json), "\(field)")
        }
        let value = json.array?.count == 1 ? json[0] ?? json : json
        guard let object = value.object else {
            guard value.array?.isEmpty == false else { return value.isScalar ? (value, nil) : nil }
            throw WidgetError(
                "The value is a list; pick a figure with a path such as \"value: -1.total\", for the last row.")
        }
        let usual = keys + (isPushed ? [] : ["latency", "viewers", "stars"])
        if let key = usual.first(where: { object[$0] != nil }) { return (object[key] ?? nil, key) }
        let numbers = object.filter { $0.value.numeric != nil && !["min", "max", "last"].contains($0.key) }
        if numbers.count == 1, let only = numbers.first { return (only.value, only.key) }
        if isPushed && object.keys.allSatisfy(Self.pushedTrimmings.contains) { return nil }
        if isPushed { throw WidgetError("Push \"value\", or pick a field with \"value:\"; \(value.outline).") }
        throw WidgetError("Pick the field to show with \"value:\"; \(value.outline).")
    }

    /// The rows to show, ready to be read as columns.
    public func records(at path: FieldPath?) throws -> Records? { try rows(at: path).map(records) }

    func records(of rows: [JSON]) throws -> Records { try filter.apply(to: unfilteredRecords(of: rows)) }

    func unfilteredRecords(of rows: [JSON]) throws -> Records {
        let records = Records(try rows.withinRowLimit(), notations: notations, options: options, zone: zone)
        for name in options.text + options.dates.keys.sorted() { try records.check(FieldPath(name)) }
        return records
    }

    func rows(at path: FieldPath?) throws -> [JSON]? {
        // A program that has no rows may print nothing at all.
        guard json.string?.allSatisfy(\.isWhitespace) != true else { return [] }
        let value = try path?.value(in: json) ?? json
        return value.isNull ? nil : try rows(in: value)
    }

    private func namesRow(_ key: String) -> Bool { !isPushed || !Self.cardKeys.contains(key) }

    private func rows(in value: JSON) throws -> [JSON] {
        if let rows = value.array { return rows }
        let usual = value.first(of: "items", "rows", "checks", "comments", "processes", "data", "results", "value")
        if let rows = usual?.array { return rows }
        let lists = value.object?.compactMap(\.value.array) ?? []
        if lists.count == 1, let only = lists.first { return only }
        // A map of names to figures, or to records, reads as rows too.
        if let object = value.object, lists.isEmpty {
            return object.filter { namesRow($0.key) }.map { name, item in
                var row: JSONObject = ["name": .string(name)]
                for (key, value) in item.object ?? ["value": item] { row[key] = value }
                return .object(row)
            }
        }
        if value.string?.looksLikeHTML == true { try refuseMarkup(in: value) }
        if value.string?.stripped.hasPrefix("<") == true {
            throw WidgetError("The value is XML or HTML. For RSS or Atom, give the source \"type: feed\".")
        }
        throw WidgetError("Pick the list to show with \"rows:\"; \(value.outline).")
    }
}

extension [JSON] {
    /// A small reply can hold millions.
    func withinRowLimit() throws -> [JSON] {
        let limit = 500_000
        guard count > limit else { return self }
        throw WidgetError(
            "A widget takes at most \(limit) rows, and there are \(count). Ask for fewer, or use \"jq:\".")
    }
}
