import VitrineSupport

extension ConfigValue where Value == Duration {
    /// A length of time above zero: `500ms`, `2s`, `5m`, `1h`, `30d`, `1h30m`.
    public static var duration: Self { duration(in: .milliseconds(1)...Duration.longestWritten) }

    /// A length of time within a range.
    public static func duration(in range: ClosedRange<Duration>) -> Self {
        let kind = "a duration such as 500ms, 30s, 5m, 1h30m or 7d"
        return word(expecting: kind, schema: [:])
            .map(placeholder: range.lowerBound) { text in
                if let duration = Duration(written: text) { return duration }
                throw ConfigFault(Double(text) == nil ? "expected \(kind)" : "add a unit (ms, s, m, h or d), as in 30s")
            }
            .validated("it must be at least \(range.lowerBound.written)") { $0 >= range.lowerBound }
            .validated("it must be at most \(range.upperBound.written)") { $0 <= range.upperBound }
            .described(by: ["type": "string", "pattern": #"^([0-9]+(\.[0-9]+)? *(ms|s|m|h|d|w) *)+$"#])
    }
}
