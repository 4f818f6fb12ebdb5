import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

/// Reads a plot from any of the shapes in which sources and jobs give one.
struct PlotReader: Sendable {
    enum Purpose {
        case chart
        /// A figure for each series or label.
        case figures
        /// Text as well as numbers.
        case states
    }

    let fields: [(name: String, path: FieldPath)]
    private let purpose: Purpose
    private let rows: FieldPath?
    private let x: FieldPath?
    /// Empty for none, and nil to go by the rows' shape.
    private let seriesBy: [FieldPath]?

    init(_ keys: ConfigKeys, for purpose: Purpose = .chart) {
        self.purpose = purpose
        let plain =
            keys.optional(
                "value", .list(of: .fieldPath, orOne: true), "The field, or fields, to show, such as cpu.percent.")
            ?? []
        let named = keys.optional("series", .map(of: .fieldPath), "Fields to show, each under a name.")
        fields = plain.map { ("\($0)", $0) } + (named ?? []).map { ($0.name, $0.value) }
        rows = keys.optional("rows", .fieldPath, "The field that holds a list of rows.")
        guard purpose != .figures else {
            x = keys.optional("label", .fieldPath, "The field that names each row's figure.")
            seriesBy = x.map { _ in [] }
            return
        }
        x = keys.optional(
            "x", .fieldPath, "The field of each row that goes along the bottom; its date, or the first, if unset.")
        seriesBy = keys.optional(
            "series-by", .list(of: .fieldPath, orOne: true),
            "The field, or fields, that name each row's series; or none."
        )?.filter { $0 != "none" }
    }

    var hasLabel: Bool { purpose == .figures && x != nil }

    func plot(of value: SourceValue, asBars: Bool = false) throws -> Plot? {
        let json = value.json
        let isMap = purpose == .figures && fields.isEmpty && value.isMapOfFigures
        if rows != nil || x != nil || seriesBy != nil || json.array != nil || json == "" || isMap {
            guard let all = try value.records(at: rows) else { return nil }
            // Labelled rows have no time along the bottom by which a range could choose among them later.
            let dated = hasLabel ? value.records(all, in: value.span) : nil
            var plot = try plot(of: dated ?? all, fields: fields, link: value.link)
            plot?.isDated = dated != nil
            return plot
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
        return try value.figure(at: nil, preferring: ["value", "current"] + (purpose == .states ? ["up"] : [])).map {
            found in
            Plot(latest: [try figure(found.value, at: found.field, in: value)], at: value.time, field: found.field)
        }
    }

    private func figure(_ json: JSON, at field: String?, in value: SourceValue) throws -> Column {
        if purpose == .states, json.bool != nil {
            return Column("value", .number, [.number(json == true ? 1 : 0)], unit: "bool")
        }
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
        let (labels, figures) = (records.column("label", for: .labels), try self.figures(in: records, at: "value"))
        let totals = value.traits?.holdsSeries == true ? [] : Dataset(findingTotalsIn: [labels, figures]).totals
        let rows = records.rows.indices.filter { !totals.contains($0) }
        guard !asBars else { return try Plot(x: labels, figures: [figures], rows: rows) }
        var plot = Plot(latest: rows.map { figures.with([figures[$0]], named: labels[$0].text ?? "") }, at: value.time)
        plot.labels = rows.map { records.rows[$0]["labels"] ?? .null }
        return plot.linked(by: try value.link?.links(for: records), at: rows)
    }

    /// `[{name, points: [[time, value]]}]`, as a Prometheus range has it.
    private func plot(ofSeries series: [JSON], in value: SourceValue) throws -> Plot? {
        let kept = try value.filter.apply(to: Records(series, zone: value.zone))
        let all = kept.rows
        guard !all.isEmpty else { return nil }
        let (names, points) = (
            all.map { $0["name"]?.displayText ?? Measure.lone }, all.map { $0["points"]?.array ?? [] }
        )
        let isOfQuery = value.traits?.holdsSeries == true
        var plot =
            try (isOfQuery ? Plot(names: names, onOneGrid: points) : nil)
            ?? self.plot(named: names, points: points, in: value)
        if isOfQuery { plot.reach = .present }
        plot.labels = all.map { $0["labels"] ?? .null }
        return plot.linked(by: try value.link?.links(for: kept), at: Array(all.indices))
    }

    private func plot(named names: [String], points: [[JSON]], in value: SourceValue) throws -> Plot {
        let records = try value.unfilteredRecords(of: Array(points.joined()))
        let owners = Owners(names: names, ofRow: points.enumerated().flatMap { repeatElement($0, count: $1.count) })
        return try Plot(
            x: records.column("0", for: .axis).settled().shown(as: "time"), figures: [figures(in: records, at: "1")],
            rows: Array(records.rows.indices), owners: owners)
    }

    /// Records, pairs or bare numbers.
    private func plot(of records: Records, fields: [(name: String, path: FieldPath)], link: BoardLink? = nil) throws
        -> Plot?
    {
        guard let first = records.rows.first else { return nil }
        for path in [x].compactMap({ $0 }) + fields.map(\.path) + (seriesBy ?? []) { try records.check(path) }
        var figures = try fields.map { try self.figures(in: records, at: $0.path).shown(as: $0.name) }
        if first.object == nil, figures.isEmpty {
            figures = [try self.figures(in: records, at: first.isScalar ? "." : "1").shown(as: Measure.lone)]
        }
        let taken = Set((fields.map(\.path) + (seriesBy ?? [])).map(\.description))
        var shape = try RowShape(records, ignoring: taken, x: x ?? (first.array == nil ? nil : "0"), asLabels: hasLabel)
        if figures.isEmpty { figures = try purpose == .states ? shape.takeStates() : shape.takeFigures() }

        let named = seriesBy?.map { records.column($0, for: .labels) }
        let totals = Dataset(findingTotalsIn: [shape.x] + (named ?? []) + shape.others + figures).totals
        var rows = records.rows.indices.filter { !totals.contains($0) }
        // Which of a label's figures is the last goes by their dates, in whatever order the file has them.
        if hasLabel, let dates = shape.others.first(where: { [.time, .date].contains($0.kind) }),
            Set(shape.x.cells).count < rows.count
        {
            rows = Dataset([dates]).order(by: dates, of: rows)
        }
        let x = shape.axis(for: rows)
        let owners =
            named.map { $0.isEmpty ? nil : Owners($0, rows: rows) }
            ?? Owners(guessingAmong: shape.others, x: x, rows: rows)
            ?? (purpose == .states ? shape.others.only.map { Owners([$0], rows: rows) } : nil)
        var plot = try Plot(x: x, figures: figures, rows: rows, owners: owners)
        plot.field = fields.first?.path.description ?? plot.field
        if purpose == .figures, let links = try link?.links(for: records), x.kind == .text {
            for row in rows { plot.routes[x[row].json.displayText] = links[row]?.description }
        }
        guard let owners else { return plot }
        return plot.linked(by: try link?.links(for: records), at: owners.firstRows(among: rows))
    }

    private func figures(in records: Records, at path: FieldPath) throws -> Column {
        guard purpose != .states else { return records.column(path) }
        let column = try records.column(path, for: .figures).settled()
        guard column.kind != .number else { return column }
        let example = Suggestion.quoted(column.cells.lazy.compactMap(\.text).first ?? "")
        throw WidgetError("The figures to plot are not numbers, but such as \(example). Pick others with \"value:\".")
    }
}
