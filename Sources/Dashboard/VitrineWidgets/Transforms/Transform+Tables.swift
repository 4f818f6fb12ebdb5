import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

// The steps that make tables of series, and one table of several.
extension Transform {
    static func tabulate(_ keys: ConfigKeys) -> Step {
        let chosen = keys.optional(
            "queries", .list(of: .text, orOne: true), "The queries whose series it takes; all if unset.")
        return { frames in
            let queryOf = { (frame: Frame) in frame.fields.last?.query }
            let taken = frames.map(queryOf).uniqued().filter { chosen == nil || chosen?.contains($0 ?? "") == true }
            let tables = try taken.map { query in
                let name = Frame.valueName + (chosen?.count == 1 ? "" : query.map { " #\($0)" } ?? "")
                let table = try Frame(
                    stacking: frames.filter { queryOf($0) == query }.map { $0.withLabelColumns(as: name) })
                let labels = table.fields.filter { $0.kind == .text }.sorted { $0.name < $1.name }

                return Frame(fields: [table.time].compactMap(\.self) + labels + table.figures)
            }
            return frames.filter { !taken.contains(queryOf($0)) } + tables
        }
    }

    static func labels(_ keys: ConfigKeys) -> Step {
        let kept = keys.optional("labels", .list(of: .text, orOne: true), "The labels that get a column; all if unset.")
        let naming = keys.optional("name-by", .text, "The label whose value names the column of figures.")
        return { frames in
            frames.map { frame in
                guard let labels = frame.fields.last?.labels, !labels.isEmpty else { return frame }
                let name = naming.flatMap { labels[$0] } ?? labels["__name__"]
                return frame.withLabelColumns(as: name?.string ?? Frame.valueName) {
                    $0 != naming && kept?.contains($0) != false
                }
            }
        }
    }

    static func join(_ keys: ConfigKeys) -> Step {
        let name = keys.optional("on", .text, "The column that has to agree; the time if unset.")
        let isInner = keys.optional("inner", .bool, "Whether rows without a partner are left out.") ?? false
        let pairsAll =
            keys.optional("pairs", .bool, "Whether all rows with one key are paired, and not just the last.") ?? false
        return { frames in
            let parts = frames.compactMap { frame in
                (name.map { frame[$0] } ?? frame.time).map { (frame: frame, key: $0) }
            }
            guard let first = parts.first else { return [] }
            let places = parts.map { part in Dictionary(grouping: part.frame.rows) { part.key.cells[$0] } }
            let all = first.key.with(parts.flatMap(\.key.cells).uniqued())
            let width = parts.map(\.frame.fields.count).reduce(0, +)
            var joined: [(key: Cell, rows: [Int?])] = []
            for key in Dataset([all.column]).order(by: all.column).map({ all.cells[$0] }) {
                guard !isInner || places.allSatisfy({ $0[key] != nil }) else { continue }
                var combinations: [[Int?]] = [[]]
                for rows in places.map({ $0[key] ?? [] }) {
                    let partners: [Int?] = rows.count > 1 && (pairsAll || parts.count == 1) ? rows : [rows.last]
                    try Frame.checkSize(rows: joined.count + combinations.count * partners.count, columns: width)
                    if let only = partners.only {
                        for index in combinations.indices { combinations[index].append(only) }
                    } else {
                        combinations = combinations.flatMap { left in partners.map { left + [$0] } }
                    }
                }
                joined += combinations.map { (key, $0) }
            }
            let others = parts.enumerated().flatMap { index, part in
                Frame(fields: part.frame.fields.filter { $0.name != part.key.name }).picking(
                    joined.map { $0.rows[index] }
                ).fields
            }
            return [Frame(fields: [first.key.with(joined.map(\.key))] + others).numberingRepeats]
        }
    }
}

extension Frame {
    /// Rows become one if they agree in the columns that all the tables have, and clash in no other.
    init(merging all: [Frame]) throws {
        let frames = all.filter { !$0.rows.isEmpty }
        try self.init(stacking: frames)
        guard frames.count > 1 else { return }
        let shared = fields.filter { field in frames.allSatisfy { $0[field.name] != nil } }
        var kept: [Int] = []
        for rows in groups(by: shared) {
            var merged: [Int] = []
            for row in rows {
                try Self.checkSize(rows: merged.count, columns: rows.count)
                let partners = merged.filter { other in
                    fields.allSatisfy {
                        $0.cells[row].isBlank || $0.cells[other].isBlank || $0.cells[row] == $0.cells[other]
                    }
                }
                for index in fields.indices where !fields[index].cells[row].isBlank {
                    for other in partners { fields[index].cells[other] = fields[index].cells[row] }
                }
                if partners.isEmpty { merged.append(row) }
            }
            kept += merged
        }
        self = picking(kept.sorted())
    }

    /// `Time`, `Metric` and `Value`, the latest first.
    init(listing frames: [Frame]) throws {
        try self.init(
            stacking: frames.flatMap { frame in
                frame.figures.map { field in
                    let names = Field(name: "Metric", kind: .text, cells: frame.rows.map { _ in .text(field.name) })
                    let figures = Field(name: Self.valueName, kind: .number, cells: field.cells)
                    return Frame(fields: [frame.time, names, figures].compactMap(\.self))
                }
            })
        if let time = time?.column { self = picking(Dataset([time]).order(by: time, descending: true)) }
    }

    /// The rows that agree in those fields, in order of first appearance.
    func groups(by keys: [Field]) -> [[Int]] {
        Dictionary(grouping: rows) { row in keys.map { $0.cells[row] } }.values.sorted { $0[0] < $1[0] }
    }

    /// A series, with its figures under that name and followed by its labels.
    fileprivate func withLabelColumns(as name: String, where isKept: (String) -> Bool = { _ in true }) -> Frame {
        guard var figures = fields.last else { return self }
        let labels = figures.labels.filter { isKept($0.key) }.sorted { $0.key < $1.key }.map { label, value in
            Field(name: label, kind: .text, cells: rows.map { _ in Cell(value.string) })
        }
        (figures.name, figures.identity) = (name, [JSON.queryLabel: JSON(figures.query)])
        return Frame(fields: fields.dropLast() + [figures] + labels)
    }

    /// Two columns called `job` become `job 1` and `job 2`.
    var numberingRepeats: Frame {
        var frame = self
        for places in Dictionary(grouping: fields.indices, by: { fields[$0].name }).values where places.count > 1 {
            for (number, index) in zip(1..., places) { frame.fields[index].name += " \(number)" }
        }
        return frame
    }
}
