import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSources
import VitrineSupport

/// One of the values that a variable offers.
package struct VariableOption: Equatable, Sendable {
    package let value: String
    package let title: String

    package init(_ value: String, title: String? = nil) { (self.value, self.title) = (value, title ?? value) }
}

/// Makes a variable's options from its source's value, or from those in the file. It may run on any thread.
package struct OptionReader: Sendable {
    private enum Order: String, CaseIterable { case none, natural, alphabetical, caseless, numeric }

    package static let most = 20_000
    /// A value has to fit in an address.
    private static let longest = 500

    private let rows: FieldPath?
    private let field: FieldPath?
    private let titleField: FieldPath?
    private let filter: RowFilter
    private let pattern: String?
    private let takesEveryMatch: Bool
    private let order: Order?
    private let isDescending: Bool

    package init(_ keys: ConfigKeys) {
        rows = keys.optional("rows", .fieldPath, "The field of the source's value that holds the list.")
        field = keys.optional("field", .fieldPath, "The label or column whose values are the options.")
        titleField = keys.optional("title-field", .fieldPath, "The label or column that the picker shows for each.")
        filter = RowFilter(keys)
        pattern = keys.optional(
            "pattern", .pattern.takingVariables(.pattern),
            "Keeps the options that match. A group picks the part that is the value.")
        takesEveryMatch =
            keys.optional("every-match", .bool, "Whether each match of the pattern is an option.") ?? false
        order = keys.optional("sort", .choice(Order.self), "The order of the options.")
        isDescending = keys.optional("descending", .bool, "Whether that order is reversed.") ?? false
        for key in ["rows", "field", "title-field", "filter"] where keys.has(key) && !keys.has("source") {
            keys.reject(key, "it needs a \"source\" beside it")
        }
    }

    /// Matching is slow, so that even a small value is then read off the loop.
    package var hasPattern: Bool { pattern != nil }

    package func options(in reading: Reading, traits: SourceTraits, zone: Zone) throws -> [VariableOption] {
        let value = SourceValue(
            json: reading.value ?? .null, notations: reading.notations, traits: traits, widgetID: "",
            options: traits.columns, zone: zone, filter: filter)
        if value.json.string?.looksLikeHTML == true { try value.refuseMarkup(in: value.json) }
        let lines = value.json.string?.split(whereSeparator: \.isNewline).map { JSON.string($0.stripped) }
        guard let list = try lines ?? (value.json.double == nil ? value.rows(at: rows) : [value.json]) else {
            return []
        }
        let records = try value.records(of: list)
        guard let first = records.rows.first else { return [] }

        let seriesName = traits.holdsSeries ? ["label", "name"].first { first[$0] != nil } : nil
        let usual = first.isScalar ? "." : seriesName ?? records.names.only
        guard let field = field ?? usual.map({ FieldPath($0) }) else {
            throw WidgetError("Pick the column with \"field:\"; for the first row, \(first.outline).")
        }
        let (values, titles) = (try records.labels(at: field), try titleField.map(records.labels))
        let totals = traits.holdsSeries ? [] : totals(in: records, labelled: values)
        let found = values.cells.indices.filter { !totals.contains($0) }.compactMap { row in
            values[row].text.map { VariableOption($0, title: titles?[row].text?.cut()) }
        }
        // Prometheus gives its series in no set order.
        return try arranged(found, order: order ?? (traits.holdsSeries ? .natural : .none))
    }

    /// Those that match the pattern, once each and in order.
    package func arranged(_ options: [VariableOption]) throws -> [VariableOption] {
        try arranged(options, order: order ?? .none)
    }

    /// A sheet's "Total" is no region.
    private func totals(in records: Records, labelled labels: Column) -> Set<Int> {
        Dataset(findingTotalsIn: [labels] + records.names.prefix(12).map { records.column(FieldPath($0)) }).totals
    }

    private func arranged(_ all: [VariableOption], order: Order) throws -> [VariableOption] {
        var options = all.uniqued(by: \.value)
        if let pattern = try pattern.map({ try Regex($0) }) {
            options = options.flatMap { $0.matches(of: pattern, all: takesEveryMatch) }
        }
        options = options.filter {
            $0.value.utf8.count <= Self.longest && !$0.value.utf8.contains(0) && $0.value != BoardChoice.all
        }
        .uniqued(by: \.value)
        guard options.count <= Self.most else {
            throw WidgetError(
                "There are \(options.count) options, and at most \(Self.most) are taken; narrow them down.")
        }
        switch order {
        case .none: break
        case .alphabetical: options.sort { $0.title < $1.title }
        case .caseless: options.sort { $0.title.lowercased() < $1.title.lowercased() }
        case .natural, .numeric:
            let cells = options.map { order == .natural ? Cell.text($0.title) : Cell($0.firstNumber) }
            let column = Column("", order == .natural ? .text : .number, cells)
            options = Dataset([column]).order(by: column).map { options[$0] }
        }
        return isDescending ? options.reversed() : options
    }
}

extension VariableOption {
    fileprivate var firstNumber: Double? {
        Double(title).flatMap { $0.isFinite ? $0 : nil }
            ?? Double(title.drop { !$0.isNumber }.prefix(while: \.isNumber))
    }

    fileprivate func matches(of pattern: Regex<AnyRegexOutput>, all: Bool) -> [VariableOption] {
        (all ? value.matches(of: pattern) : [try? pattern.firstMatch(in: value)].compactMap(\.self)).map {
            part(in: $0.output)
        }
    }

    /// The groups `value` and `text` count, or else the first group, or else the whole option.
    private func part(in groups: AnyRegexOutput) -> VariableOption {
        let (named, text) = (groups["value"]?.substring, groups["text"]?.substring)
        guard let part = named ?? text ?? (groups.count > 1 ? groups[1].substring : nil) else { return self }
        return VariableOption(String(part), title: text.map(String.init) ?? (title == value ? nil : title))
    }
}
