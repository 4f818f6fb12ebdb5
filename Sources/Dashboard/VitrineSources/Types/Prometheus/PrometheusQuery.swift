import VitrineConfig

/// One expression of a source, and how its series are named.
struct PrometheusQuery: Sendable {
    let expression: String
    let legend: Legend
    let stepping: Stepping
    /// Set for each of `queries`, though only one that the file gives is `isNamed`.
    private(set) var name: String?
    private(set) var isNamed = false

    var isInstant: Bool { stepping.isInstant == true }

    private init(_ expression: String, stepping: Stepping, _ keys: ConfigKeys) {
        (self.expression, self.stepping) = (expression, stepping)
        legend = Legend(
            keys.optional(
                "legend", .text.takingVariables(.prose), "A name for each series, such as \"{{instance}}\"."))
    }

    /// Reads `query`, or else `queries`.
    static func all(in keys: ConfigKeys, stepping: Stepping) -> [PrometheusQuery] {
        let expression = ConfigValue<String>.text.takingVariables(.promQL)
        let entry = ConfigValue<PrometheusQuery>.section { keys in
            var query = PrometheusQuery(
                keys.required("query", expression, "A PromQL expression."),
                stepping: Stepping(keys).filled(from: stepping), keys)
            query.name = keys.optional("name", .text, "Its name, and its column in a table; A, B, … if unset.")
            return query
        }
        let lone = PrometheusQuery(
            keys.optional("query", expression, "A PromQL expression.") ?? "", stepping: stepping, keys)
        if !["query", "queries", "label"].contains(where: keys.has) {
            keys.reject("it needs a \"query\", or several \"queries\"")
        }
        let several = keys.optional("queries", .list(of: entry), "Several queries, whose series come together.")
        guard keys.has("queries") else { return [lone] }
        for key in ["query", "legend"] where keys.has(key) { keys.reject(key, "give it in each of \"queries\"") }
        if let several, !(1...letters.count).contains(several.count) {
            keys.reject("queries", "give from 1 to \(letters.count) queries")
        }
        let named = zip(several ?? [], letters).map { query, letter in
            var named = query
            (named.name, named.isNamed) = (query.name ?? letter, query.name != nil)
            return named
        }
        if Set(named.map(\.name)).count < named.count { keys.reject("queries", "two queries have the same name") }
        return named
    }

    private static let letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz".map(String.init)

    /// Whether its points depend on where the range begins or ends, as with `@ end()` and VictoriaMetrics's `running_sum`.
    var dependsOnBounds: Bool {
        expression.split(separator: "(").dropLast().contains { text in
            let word = text.reversed().drop(while: \.isWhitespace).prefix { $0.isLetter || $0 == "_" }
            let called = String(word.reversed())
            return ["start", "end"].contains(called)
                || ["range_", "running_", "topk_", "bottomk_"].contains(where: called.hasPrefix)
        }
    }
}
