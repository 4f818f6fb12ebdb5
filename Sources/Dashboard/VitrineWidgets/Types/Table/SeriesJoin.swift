import VitrineJSON
import VitrineSupport

/// The series of some queries as rows: a field for each label, and one for each query's figure or points.
///
/// Series whose labels agree share a row. One without a partner keeps a row of its own, so that none is lost.
struct SeriesJoin {
    private(set) var rows: [JSON] = []
    /// In order of first appearance.
    private(set) var labels: [String] = []
    let queries: [String]

    /// `keys` are the labels that have to agree. Without them, those are all that both sides have.
    init(_ series: [JSON], queries named: [String], on keys: [String]?) throws {
        queries = named.isEmpty ? ["value"] : named
        var joined: [JSONObject] = []
        for query in queries {
            let own = series.filter { named.isEmpty || $0["query"]?.string == query }.map { [queries] series in
                var row = JSONObject(
                    (series["labels"]?.object ?? [:]).filter { $0.key != "__name__" && !queries.contains($0.key) }.map {
                        ($0.key, $0.value)
                    })
                row[query] = series["points"] ?? series["value"] ?? .null
                return row
            }
            let ownLabels = own.flatMap(\.keys).filter { $0 != query }.uniqued()
            joined = try Self.join(joined, own, on: keys ?? labels.filter(ownLabels.contains))
            labels = (labels + ownLabels).uniqued()
        }
        if !joined.isEmpty, let stray = keys?.first(where: { !labels.contains($0) }) {
            throw WidgetError(
                "No series has the label \(Suggestion.quoted(stray)); they have \(Suggestion.list(labels)).")
        }
        rows = joined.map { [fields = labels + queries] row in
            .object(JSONObject(fields.map { ($0, row[$0] ?? .null) }))
        }
    }

    private static func join(_ left: [JSONObject], _ right: [JSONObject], on keys: [String]) throws -> [JSONObject] {
        // A row that an earlier query had nothing for lacks that query's labels, and goes by those that it has.
        let shapes = Dictionary(grouping: left.indices) { index in keys.filter { left[index][$0] != .none } }
        var partners = left.map { _ in [Int]() }
        for (shared, rows) in shapes where !shared.isEmpty || keys.isEmpty {
            let key = { (row: JSONObject) in shared.map { row[$0]?.string } }
            let rights = Dictionary(grouping: right.indices) { key(right[$0]) }
            for (labels, lefts) in Dictionary(grouping: rows, by: { key(left[$0]) }) {
                let found = rights[labels] ?? []
                guard found.count < 2 || lefts.count == 1 else {
                    let common = shared.isEmpty ? "no label in common" : "the same \(shared.joined(separator: " and "))"
                    throw WidgetError(
                        "Two queries each have several series with \(common), so they cannot be paired. "
                            + "Name more labels in \"join:\", or add them up with sum by (…).")
                }
                for row in lefts { partners[row] = found }
            }
        }
        let paired = Set(partners.joined())
        return zip(left, partners).flatMap { row, partners in
            partners.isEmpty
                ? [row]
                : partners.map { partner in
                    var row = row
                    for (name, value) in right[partner] where row[name] == .none { row[name] = value }
                    return row
                }
        } + right.indices.filter { !paired.contains($0) }.map { right[$0] }
    }
}
