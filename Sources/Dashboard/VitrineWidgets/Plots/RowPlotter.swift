import VitrineFormats
import VitrineJSON
import VitrineSupport

/// Makes a plot of records, pairs or bare numbers.
struct RowPlotter: Sendable {
    enum Purpose {
        case chart
        /// One figure, or one for each series or label.
        case figures
        /// Text as well as numbers.
        case states
    }

    let purpose: Purpose
    var fields: [(name: String, path: FieldPath)]
    var x: FieldPath?
    /// Empty for none, and nil to go by the rows' shape.
    var seriesBy: [FieldPath]?
    /// For figures: the field that names each, what makes one of many rows, and whether several are shown.
    var label: FieldPath?
    var reducer: Reducer?
    var showsEach = true

    var namesColumns: Bool { x != nil || seriesBy != nil || label != nil }

    var withoutFields: RowPlotter {
        var plotter = self
        plotter.fields = []
        return plotter
    }

    func plot(of records: Records, in value: SourceValue) throws -> Plot? {
        guard purpose == .figures else { return try plot(of: records, link: value.link) }
        var plotter = self
        // A sum of all the rows must not become that of whichever shop or kind comes first.
        if label != nil || !showsEach && reducer?.ignoresOrder == true { plotter.seriesBy = [] }
        plotter.x = label
        guard let reducer, let dates = value.dates(of: records) else {
            return try plotter.plot(of: records, link: value.link, asLabels: label != nil)
        }
        let dateField = FieldPath(dates.name)
        let undated = dates.cells.count { $0.position == nil }

        if let label, !reducer.needsPoints {
            // Each label is then a series, which may have stopped, or have rows that are yet to come.
            (plotter.x, plotter.seriesBy) = (dateField, [label])
            return try plotter.plot(of: records, link: value.link)
        }
        guard label != nil else {
            if !showsEach || fields.count > 1 { plotter.x = dateField }
            let needsNoDates = !showsEach && reducer.ignoresOrder && value.span == nil && undated > 0
            return try plotter.plot(of: records, link: value.link, asLabels: needsNoDates)
        }
        // Labelled rows have no time along the bottom by which a range could choose among them later.
        let inRange = try value.span.flatMap { value.rows(of: try dates.settled(), in: $0) }
        let order = reducer.ignoresOrder ? inRange : Dataset([dates]).order(by: try dates.settled(), of: inRange)
        var plot = try plotter.plot(of: records, link: value.link, asLabels: true, only: order)
        plot?.isDated = inRange != nil
        if inRange != nil { plot?.unplacedCount = undated }
        return plot
    }

    private func plot(of records: Records, link: BoardLink?, asLabels: Bool = false, only chosen: [Int]? = nil) throws
        -> Plot?
    {
        guard let first = records.rows.first else { return nil }
        for path in [x].compactMap({ $0 }) + fields.map(\.path) + (seriesBy ?? []) { try records.check(path) }
        var figures = try fields.map { try self.figures(in: records, at: $0.path).shown(as: $0.name) }
        if first.object == nil, figures.isEmpty {
            figures = [try self.figures(in: records, at: first.isScalar ? "." : "1").shown(as: Measure.lone)]
        }
        let taken = Set((fields.map(\.path) + (seriesBy ?? [])).map(\.description))
        var shape = try RowShape(records, ignoring: taken, x: x ?? (first.array == nil ? nil : "0"), asLabels: asLabels)
        if figures.isEmpty { figures = try purpose == .states ? shape.takeStates() : shape.takeFigures() }

        let named = seriesBy?.map { records.column($0, for: .labels) }
        let totals = Dataset(findingTotalsIn: [shape.x] + (named ?? []) + shape.others + figures).totals
        let rows = (chosen ?? Array(records.rows.indices)).filter { !totals.contains($0) }
        let x = shape.axis(for: rows)
        let owners: Owners? =
            if let named {
                named.isEmpty ? nil : Owners(named, rows: rows)
            } else if purpose == .states {
                try Owners(ofStatesAmong: shape.others, x: x, rows: rows)
            } else {
                Owners(guessingAmong: shape.others, x: x, rows: rows)
            }
        var plot = try Plot(x: x, figures: figures, rows: rows, owners: owners)
        plot.field = fields.first?.path.description ?? plot.field
        if purpose == .figures, x.kind == .text, let links = try link?.links(for: records) {
            for row in rows { plot.routes[x[row].json.displayText] = links[row]?.description }
        }
        guard let owners else { return plot }
        return plot.linked(by: try link?.links(for: records), at: owners.firstRows(among: rows))
    }

    func figures(in records: Records, at path: FieldPath) throws -> Column {
        guard purpose != .states else { return records.column(path) }
        let column = try records.column(path, for: .figures).settled()
        guard column.kind != .number else { return column }
        let example = Suggestion.quoted(column.cells.lazy.compactMap(\.text).first ?? "")
        throw WidgetError("The figures to plot are not numbers, but such as \(example). Pick others with \"value:\".")
    }
}
