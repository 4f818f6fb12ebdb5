import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

/// Reads a plot from any of the shapes in which sources and jobs give one.
struct PlotReader: Sendable {
    private let fields: [(name: String, path: FieldPath)]
    private let rows: FieldPath?
    private let x: FieldPath?
    /// Empty for none, and nil to go by the rows' shape.
    private let seriesBy: [FieldPath]?

    init(_ keys: ConfigKeys) {
        let plain = keys.optional("value", .list(of: .fieldPath, orOne: true), "The field, or fields, to plot.") ?? []
        let named = keys.optional("series", .map(of: .fieldPath), "Fields to plot, each under its name in the legend.")
        fields = plain.map { ("\($0)", $0) } + (named ?? []).map { ($0.name, $0.value) }
        rows = keys.optional("rows", .fieldPath, "The field that holds a list of rows to plot.")
        x = keys.optional(
            "x", .fieldPath, "The field of each row that goes along the bottom; its date, or the first, if unset.")
        seriesBy = keys.optional(
            "series-by", .list(of: .fieldPath, orOne: true),
            "The field, or fields, that name each row's series; or none."
        )?.filter { $0 != "none" }
    }

    func plot(of value: SourceValue, asBars: Bool) throws -> Plot? {
        let json = value.json
        if rows != nil || x != nil || seriesBy != nil || json.array != nil || json == "" {
            return try value.records(at: rows).flatMap { try plot(of: $0, fields: fields, link: value.link) }
        }
        if !fields.isEmpty {
            if let list = try fields.only?.path.value(in: json).array {
                return try plot(of: value.records(of: list), fields: [], link: value.link)
            }
            guard let value = try value.narrowed(toPick: fields.map(\.path)) else { return nil }
            let figures = try fields.map { name, path in
                try figure(path.value(in: value.json), at: path.description, in: value).shown(as: name)
            }
            return Plot(latest: figures, at: value.time, field: fields.first?.path.description)
        }
        if let series = json["series"]?.array { return try plot(ofSeries: series, in: value) }
        if let points = json.first(of: "points", "value")?.array {
            return try plot(of: value.records(of: points), fields: [])
        }
        if let items = json["items"]?.array {
            return try plot(ofItems: items, in: value, asBars: asBars || value.isPushed)
        }
        guard let value = try value.narrowed(toPick: [nil]) else { return nil }
        return try value.figure(at: nil, preferring: ["value", "current"]).map { found in
            Plot(latest: [try figure(found.value, at: found.field, in: value)], at: value.time, field: found.field)
        }
    }

    private func figure(_ json: JSON, at field: String?, in value: SourceValue) throws -> Column {
        let column = value.column(of: json, at: field)
        guard json.isScalar, column.kind == .number else {
            throw WidgetError("\(field.map { "\"\($0)\"" } ?? "The value") is not a number; \(json.outline).")
        }
        return column
    }

    /// `[{label, value}]`
    private func plot(ofItems items: [JSON], in value: SourceValue, asBars: Bool) throws -> Plot? {
        let records = try value.records(of: items)
        guard !records.rows.isEmpty else { return nil }
        let (labels, figures) = (records.column("label", for: .labels), try Self.figures(in: records, at: "value"))
        let totals = value.traits?.holdsSeries == true ? [] : Dataset(findingTotalsIn: [labels, figures]).totals
        let rows = records.rows.indices.filter { !totals.contains($0) }
        guard !asBars else { return try Plot(x: labels, figures: [figures], rows: rows) }
        return Plot(latest: rows.map { figures.with([figures[$0]], named: labels[$0].text ?? "") }, at: value.time)
            .linked(by: try value.link?.links(for: records), at: rows)
    }

    /// `[{name, points: [[time, value]]}]`, as a Prometheus range has it.
    private func plot(ofSeries series: [JSON], in value: SourceValue) throws -> Plot? {
        let kept = try value.filter.apply(to: Records(series, zone: value.zone))
        let all = kept.rows
        guard !all.isEmpty else { return nil }
        let points = all.map { $0["points"]?.array ?? [] }
        let records = try value.unfilteredRecords(of: Array(points.joined()))
        let owners = Owners(
            names: all.map { $0["name"]?.displayText ?? Measure.lone },
            ofRow: points.enumerated().flatMap { repeatElement($0, count: $1.count) })
        var plot = try Plot(
            x: records.column("0", for: .axis).settled().shown(as: "time"),
            figures: [Self.figures(in: records, at: "1")],
            rows: Array(records.rows.indices), owners: owners)
        if value.traits?.holdsSeries == true { plot.reach = .present }
        return plot.linked(by: try value.link?.links(for: kept), at: Array(all.indices))
    }

    /// Records, pairs or bare numbers.
    private func plot(of records: Records, fields: [(name: String, path: FieldPath)], link: BoardLink? = nil) throws
        -> Plot?
    {
        guard let first = records.rows.first else { return nil }
        for path in [x].compactMap({ $0 }) + fields.map(\.path) + (seriesBy ?? []) { try records.check(path) }
        var figures = try fields.map { try Self.figures(in: records, at: $0.path).shown(as: $0.name) }
        if first.object == nil, figures.isEmpty {
            figures = [try Self.figures(in: records, at: first.isScalar ? "." : "1").shown(as: Measure.lone)]
        }
        let taken = Set((fields.map(\.path) + (seriesBy ?? [])).map(\.description))
        var shape = try RowShape(records, ignoring: taken, x: x ?? (first.array == nil ? nil : "0"))
        if figures.isEmpty { figures = try shape.takeFigures() }

        let named = seriesBy?.map { records.column($0, for: .labels) }
        let totals = Dataset(findingTotalsIn: [shape.x] + (named ?? []) + shape.others + figures).totals
        let rows = records.rows.indices.filter { !totals.contains($0) }
        let x = shape.axis(for: rows)
        let owners =
            named.map { $0.isEmpty ? nil : Owners($0, rows: rows) }
            ?? Owners(guessingAmong: shape.others, x: x, rows: rows)
        var plot = try Plot(x: x, figures: figures, rows: rows, owners: owners)
        plot.field = fields.first?.path.description ?? plot.field
        guard let owners else { return plot }
        return plot.linked(by: try link?.links(for: records), at: owners.firstRows(among: rows))
    }

    private static func figures(in records: Records, at path: FieldPath) throws -> Column {
        let column = try records.column(path, for: .figures).settled()
        guard column.kind != .number else { return column }
        let example = Suggestion.quoted(column.cells.lazy.compactMap(\.text).first ?? "")
        throw WidgetError("The figures to plot are not numbers, but such as \(example). Pick others with \"value:\".")
    }
}
