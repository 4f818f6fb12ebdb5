/// The lengths of time that a query can name, such as `$__rate_interval`. All are in seconds.
struct QueryTiming {
    private static let wantedPoints = 500
    /// Each round step, with the longest that is rounded to it. Grafana's are the same.
    private static let roundSteps: KeyValuePairs<Double, Int> = [
        1.5: 1, 3.5: 2, 7.5: 5, 12.5: 10, 17.5: 15, 25: 20, 45: 30, 90: 60, 210: 120, 450: 300, 750: 600, 1050: 900,
        1500: 1200, 2700: 1800, 5400: 3600, 9000: 7200, 16_200: 10_800, 32_400: 21_600, 86_400: 43_200,
        604_800: 86_400, 1_814_400: 604_800, 3_628_800: 2_592_000,
    ]

    /// Nil for a query that has no range.
    let range: Int?
    let step: Int
    /// The time between two samples of one series.
    let scrape: Int

    /// The step for a range of that length, which is never below `least`.
    static func roundStep(for range: Int, atLeast least: Int) -> Int {
        let exact = Double(range) / Double(wantedPoints)
        return max(roundSteps.first { exact <= $0.key }?.value ?? 31_536_000, least)
    }

    static func isUsed(in query: String) -> Bool { query.contains("$__") }

    func fill(_ query: String) throws -> String {
        guard Self.isUsed(in: query) else { return query }
        guard range != nil || !query.contains("$__range") else {
            throw SourceError("$__range needs a \"range\", on the board or on the source.")
        }
        let (range, rate) = (range ?? 0, max(step + scrape, 4 * scrape))
        // The longer names come first, since the others are their beginnings.
        let values: KeyValuePairs = [
            "$__interval_ms": "\(step * 1000)", "$__interval": "\(step)s", "$__rate_interval_ms": "\(rate * 1000)",
            "$__rate_interval": "\(rate)s", "$__range_ms": "\(range * 1000)", "$__range_s": "\(range)",
            "$__range": "\(range)s",
        ]
        return values.reduce(query) { $0.replacing($1.key, with: $1.value) }
    }
}
