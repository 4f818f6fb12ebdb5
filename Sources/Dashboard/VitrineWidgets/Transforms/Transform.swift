import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

/// The `transform` key: steps that reshape a value before its widget reads it.
package struct Transform: Sendable {
    typealias Step = @Sendable ([Frame]) throws -> [Frame]

    /// Each with the columns that it cannot do without.
    private var steps: [(run: Step, needs: [String])] = []

    package var isEmpty: Bool { steps.isEmpty }

    /// A table gets rows. Any other widget gets series, or their figures for one moment.
    func apply(to value: SourceValue, asRows: Bool) throws -> SourceValue {
        guard !isEmpty, let given = try value.frames() else { return value }
        var lastWithLevels = given
        let frames = try steps.reduce(given) { frames, step in
            // A query that has no series at present has no columns either, whereas a file's do not come and go.
            if value.traits?.holdsSeries != true { try Self.require(step.needs, in: frames) }
            let next = try step.run(frames).filter { !$0.fields.isEmpty }
            if next.contains(where: { $0["name"] != nil && $0["level"]?.kind == .text }) { lastWithLevels = next }
            return next
        }
        var result = value
        (result.notations, result.options) = ([:], ColumnOptions())
        guard !asRows else {
            let table = try Frame(stacking: frames)
            result.json = .array(table.rows.map(table.record))
            result.columns = table.fields.map {
                SourceValue.KnownColumn(name: $0.name, kind: $0.kind, identity: $0.identity)
            }
            if value.traits?.rowsHaveLevels == true {
                result.rowsWithLevels = lastWithLevels.flatMap { frame in frame.rows.map(frame.record) }
            }
            return result
        }
        let hasPoints = value.json["items"] == .none && frames.allSatisfy { $0.time != nil }
        result.json = hasPoints ? try Self.series(of: frames) : Self.items(of: frames)
        return result
    }

    private static func require(_ names: [String], in frames: [Frame]) throws {
        let known = frames.flatMap(\.fields).map(\.name)
        guard !known.isEmpty, let stray = names.first(where: { !known.contains($0) && $0.plainNumber == nil }) else {
            return
        }
        throw WidgetError(
            "\"transform\" has no column \(Suggestion.quoted(stray)); \(Suggestion.advice(for: stray, among: known, called: "columns"))"
        )
    }

    /// All on the same times, as those of one query are.
    private static func series(of frames: [Frame]) throws -> JSON {
        let times = Set(frames.flatMap { $0.time?.cells.compactMap(\.position) ?? [] }).sorted()
        var series: [JSON] = []
        for frame in frames {
            let own = frame.time?.cells.map(\.position) ?? []
            for rows in frame.groups(by: frame.fields.filter { $0.kind == .text }) {
                try Frame.checkSize(rows: times.count, columns: series.count + frame.figures.count)
                series += frame.figures.map { field in
                    let cells = Dictionary(rows.map { (own[$0], field.cells[$0]) }) { $1 }
                    let points = times.map { JSON.array([.integer(Int($0)), cells[$0]?.json ?? .null]) }
                    return field.entry(["name": .string(frame.name(of: field, at: rows[0])), "points": .array(points)])
                }
            }
        }
        return ["series": .array(series)]
    }

    /// Where there are no numbers, the first text is the figure.
    private static func items(of frames: [Frame]) -> JSON {
        let items = frames.flatMap { frame in
            frame.rows.flatMap { row in
                frame.figures.map {
                    $0.entry(["label": .string(frame.name(of: $0, at: row)), "value": $0.cells[row].json])
                }
            }
        }
        let text = frames.flatMap(\.fields).first { $0.kind == .text }?.cells.first?.json
        guard let first = items.first else { return text.map { ["value": $0] } ?? ["value": nil, "items": []] }
        return ["value": first["value"] ?? .null, "items": .array(items)]
    }
}

extension Transform {
    init(_ keys: ConfigKeys) {
        let kinds: [ConfigVariant<Step>] = [
            .init("tabulate", "Makes one table of each query's series, with a column for each label.", Self.tabulate),
            .init("labels", "Adds a column for each label to each series.", Self.labels),
            .init("join", "Puts tables side by side, where one column agrees.", Self.join),
            .init("merge", "Makes one table, in which rows that agree are one.") { _ in { try [Frame(merging: $0)] } },
            .init("stack", "Makes one table, with a row for each point of each series.") { _ in
                { try [Frame(listing: $0)] }
            },
            .init("group", "Makes one row of those that agree in some columns.", Self.group),
            .init("reduce", "Makes a row of figures for each series or column.", Self.reduce),
            .init("calculate", "Adds a column that is worked out from others.", Self.calculate),
            .init("keep", "Keeps some columns.") { Self.choose($0, keeping: true) },
            .init("drop", "Leaves some columns out.") { Self.choose($0, keeping: false) },
            .init("rename", "Gives columns other names.", Self.rename),
            .init("order", "Puts some columns first.", Self.order),
            .init("where", "Keeps the rows that pass some tests.", Self.filter),
            .init("sort", "Sorts the rows.", Self.sort),
            .init("limit", "Keeps the first rows.", Self.limit),
        ]
        let step = ConfigValue<(run: Step, needs: [String])>.section {
            ($0.variant(kinds, "What the step does."), Self.columns(namedIn: $0.fingerprint))
        }.defined(as: "step")
        steps = keys.optional("transform", .list(of: step), "Steps that reshape its value first.") ?? []
    }

    /// Those that the keys of a step work on.
    private static func columns(namedIn keys: JSON) -> [String] {
        let parts = [keys] + (keys["tests"]?.array ?? []) + (keys["columns"]?.object?.values ?? [])
        let named = parts.flatMap { part in ["by", "on", "of", "column"].compactMap { part[$0] } }
        return named.flatMap { $0.array ?? [$0] }.compactMap(\.string)
    }
}

extension Frame {
    fileprivate func record(at row: Int) -> JSON {
        .object(
            JSONObject(
                fields.map { field in
                    guard case .time(let time) = field.cells[row] else { return (field.name, field.cells[row].json) }
                    return (field.name, .string(DateText.iso(time)))
                }))
    }

    /// A figure is named by the text in its row, and by its column where that does not tell it from the others.
    fileprivate func name(of field: Field, at row: Int) -> String {
        let words = fields.filter { $0.kind == .text }.compactMap { $0.cells[row].text }
        return (words + (words.isEmpty || figures.count > 1 ? [field.name] : [])).joined(separator: " ")
    }
}

extension Frame.Field {
    fileprivate func entry(_ members: JSONObject) -> JSON {
        var entry = members
        (entry["labels"], entry["query"]) = (.object(labels), query.map(JSON.string))
        return .object(entry)
    }
}
