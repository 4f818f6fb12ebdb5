import VitrineJSON
import VitrineSupport

/// Names series by their labels.
package struct Legend: Sendable {
    /// Grafana's ways of naming a series that has no template.
    private enum Style: String {
        /// `up{instance="a", job="b"}`
        case full = "__full"
        /// The value of the only label that the source's series have, or else in full.
        case auto = "__auto"
        /// `up{instance="a",job="b"} 1 1772614800000`, for a variable's pattern to pick from.
        case result = "__result"
    }

    private let template: String?

    init(_ template: String?) {
        self.template = template
    }

    /// Without a template, a series is named by the labels that tell it from the others, or else by its metric.
    /// Among several queries, that follows the name of its own.
    ///
    /// `onlyLabel` is the one label of all the source's series, if they have but one.
    func names(for answer: PrometheusAnswer, onlyLabel: String?) -> [String] {
        let (series, query) = (answer.labels, answer.query)
        switch (template.flatMap(Style.init), answer.result) {
        case (.result, .instant(let reply)):
            return reply.series.map { "\(Self.selector(of: $0.labels, separator: ",")) \($0.lastSample)" }
        case (let style?, _):
            return series.map { labels in
                let value = style == .auto ? onlyLabel.flatMap { labels[$0]?.string } : nil
                let metric = labels.count == 1 ? labels["__name__"]?.string : nil
                return value ?? metric ?? (labels.isEmpty ? answer.text : Self.selector(of: labels, separator: ", "))
            }
        case (nil, _):
            return template.map { template in series.map { Self.fill(template, from: $0) } }
                ?? Self.tellingNames(for: series, ofQuery: query.name, isNamed: query.isNamed)
        }
    }

    private static func tellingNames(for series: [JSONObject], ofQuery query: String?, isNamed: Bool) -> [String] {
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

    private static func selector(of labels: JSONObject, separator: String) -> String {
        let pairs = labels.keys.filter { $0 != "__name__" }.sorted().map { "\($0)=\"\(labels[$0]?.string ?? "")\"" }
        return "\(labels["__name__"]?.string ?? ""){\(pairs.joined(separator: separator))}"
    }

    /// Replaces each `{{label}}`, with nothing if the series lacks it.
    package static func fill(_ template: String, from labels: JSONObject) -> String {
        var (name, rest) = ("", template[...])
        while let open = rest.firstRange(of: "{{"), let close = rest[open.upperBound...].firstRange(of: "}}") {
            name += rest[..<open.lowerBound]
            name += labels[rest[open.upperBound..<close.lowerBound].stripped]?.string ?? ""
            rest = rest[close.upperBound...]
        }
        return name + rest
    }
}
