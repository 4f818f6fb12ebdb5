import VitrineConfig
import VitrineFormats
import VitrineJSON

struct ListWidget: Widget {
    let defaultSize = WidgetSize(columns: 2, rows: 2)
    let thresholds: Thresholds
    private let items: FieldPath?
    private let label: FieldPath?
    private let figure: FieldPath?
    private let link: FieldPath?
    private let date: FieldPath?
    private let detail: FieldPath?
    private let limit: Int
    private let isOrdered: Bool?
    private let format: NumberFormat

    init(_ keys: ConfigKeys) {
        items = keys.optional("rows", .fieldPath, "The field that holds the list.")
        label = keys.optional("label", .fieldPath, "The field of each row that names it.")
        figure = keys.optional("value", .fieldPath, "The field of each row that is shown beside its label.")
        link = keys.optional("link", .fieldPath, "The field of each row that holds its address.")
        date = keys.optional("date", .fieldPath, "The field of each row that holds its date.")
        detail = keys.optional("detail", .fieldPath, "The field of each row that is shown beneath its label.")
        limit = keys.optional("limit", .integer(in: 1...500), "The most rows to show; 25 if unset.") ?? 25
        isOrdered = keys.optional("ordered", .bool, "Whether to number the rows.")
        format = NumberFormat(keys)
        thresholds = Thresholds(keys)
    }

    func content(for value: SourceValue) throws -> WidgetContent? {
        guard let all = try value.rows(at: items), !all.isEmpty else { return nil }
        let rows = Array(all.prefix(limit))
        let labels = (try label?.values(in: rows) ?? rows.map(Self.guessLabel)).map(\.displayText)
        let (figureField, allFigures) = try figures(in: all, of: value)
        // Rows beyond the limit still count towards the widget's own level.
        let levels = zip(all, allFigures).map { row, figure in
            let own = Level(word: row.first(of: "level", "status"))
            return thresholds.isEmpty ? own : max(own ?? .ok, thresholds.level(of: figure))
        }
        let links = try link?.values(in: rows) ?? rows.map { $0.first(of: "link", "html_url", "url") ?? nil }
        let dates = try date?.values(in: rows) ?? rows.map { $0["date"] ?? nil }
        let details = try detail?.values(in: rows) ?? rows.map(Self.guessDetail)
        let items = labels.madeUnique.enumerated().map { index, key -> JSON in
            let figure = allFigures[index]
            return [
                "key": .string(key), "label": .string(labels[index]),
                "value": figure.numeric.map(JSON.number) ?? figure.cell,
                "link": JSON(links[index].webLink), "date": JSON(dates[index].timestamp),
                "level": JSON(levels[index]?.rawValue),
                "detail": JSON(details[index].isNull ? nil : details[index].displayText),
            ]
        }
        let ordered = value.pushed("unordered")?.bool.map(!) ?? isOrdered ?? false
        let data: JSONObject = [
            "items": .array(items), "format": format.json(for: value, field: figureField), "ordered": .bool(ordered),
            "caption": value.caption(or: nil),
        ]
        // A failed run from last week is a fact about its row. Only thresholds speak for the whole widget.
        return WidgetContent(data: data, level: max(allFigures.map(thresholds.level).max() ?? .ok, value.ownLevel))
    }

    private func figures(in rows: [JSON], of value: SourceValue) throws -> (field: String, values: [JSON]) {
        if let figure { return ("\(figure)", try figure.values(in: rows)) }
        let first = rows.first?.object ?? [:]
        let numbers = first.filter { $0.value.double != nil && $0.key != "id" }.map(\.key)
        let usual = ["value", "count", "stars", "percent", "cpu"].first { first[$0] != nil }
        let key = usual ?? (numbers.count == 1 ? numbers.first : nil) ?? "value"
        return (key, rows.map { $0[key] ?? nil })
    }

    /// `body` and `name` are the keys of Smashing's comments.
    private static func guessLabel(_ row: JSON) -> JSON {
        if row.isScalar { return row }
        let named = ["label", "title", "body", "name", "summary"].compactMap { row[$0] }.filter { !$0.isNull }
        return named.first { $0 != "" } ?? named.first ?? row.object?.first { $0.value.string != nil }?.value
            ?? row
    }

    private static func guessDetail(_ row: JSON) -> JSON {
        row.first(of: "detail", "description") ?? (guessLabel(row) == row["body"] ? row["name"] : nil) ?? nil
    }
}
