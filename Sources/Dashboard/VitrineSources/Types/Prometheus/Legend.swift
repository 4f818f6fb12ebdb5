import VitrineJSON
import VitrineSupport

/// Names series by their labels.
struct Legend: Sendable {
    private let template: String?

    init(_ template: String?) {
        self.template = template
    }

    /// Without a template, a series is named by the labels that tell it from the others, or else by its metric.
    /// Among several queries, that follows the name of its own.
    func names(for series: [JSONObject], ofQuery query: String?, isNamed: Bool) -> [String] {
        if let template { return series.map { Self.fill(template, from: $0) } }
        let keys = Set(series.flatMap(\.keys)).sorted()
        let telling = keys.filter { key in series.contains { $0[key] != series[0][key] } }
        return series.map { labels in
            let chosen = telling.compactMap { labels[$0]?.string }
            if let query {
                let metric = isNamed ? nil : labels["__name__"]?.string
                return (telling.contains("__name__") && !isNamed ? chosen : [metric ?? query] + chosen).joined(
                    separator: " ")
            }
            guard chosen.isEmpty else { return chosen.joined(separator: " ") }
            let values = labels.values.compactMap(\.string)
            return labels["__name__"]?.string ?? (values.isEmpty ? "value" : values.joined(separator: " "))
        }
    }

    /// Replaces each `{{label}}`, with nothing if the series lacks it.
    private static func fill(_ template: String, from labels: JSONObject) -> String {
        var (name, rest) = ("", template[...])
        while let open = rest.firstRange(of: "{{"), let close = rest[open.upperBound...].firstRange(of: "}}") {
            name += rest[..<open.lowerBound]
            name += labels[rest[open.upperBound..<close.lowerBound].stripped]?.string ?? ""
            rest = rest[close.upperBound...]
        }
        return name + rest
    }
}
