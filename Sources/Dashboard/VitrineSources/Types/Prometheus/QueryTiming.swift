/// The lengths of time that a query can name, such as `$__rate_interval`. All are in seconds.
struct QueryTiming {
    /// Nil for a query that has no range.
    let range: Int?
    let step: Int
    /// The step before any factor.
    let interval: Int
    /// The time between two samples of one series.
    let scrape: Int

    static func isUsed(in query: String) -> Bool { query.contains("$__") }

    func fill(_ query: String) throws -> String {
        guard Self.isUsed(in: query) else { return query }
        guard range != nil || !query.contains("$__range") else {
            throw SourceError("$__range needs a \"range\", on the board or on the source.")
        }
        let (range, rate) = (range ?? 0, max(interval + scrape, 4 * scrape))
        // The longer names come first, since the others are their beginnings.
        let values: KeyValuePairs = [
            "$__interval_ms": "\(step * 1000)", "$__interval": "\(step)s", "$__rate_interval_ms": "\(rate * 1000)",
            "$__rate_interval": "\(rate)s", "$__range_ms": "\(range * 1000)", "$__range_s": "\(range)",
            "$__range": "\(range)s",
        ]
        return values.reduce(query) { $0.replacing($1.key, with: $1.value) }
    }
}
