import FoundationEssentials

/// How a `Date` is written as JSON, and read.
public enum DateCoding: Sendable {
    /// As `Codable` has it.
    case secondsSince2001
    /// As the protocol has it, and JavaScript's `new Date(…)`.
    case millisecondsSince1970
}

// `Codable` would show the insides of these types.
extension JSON {
    static func plain<Value>(_ value: Value, dates: DateCoding) -> JSON? {
        if Value.self == URL.self { return JSON((value as? URL)?.absoluteString) }
        if Value.self == Decimal.self, let text = (value as? Decimal)?.description {
            return Int(text).map(JSON.integer) ?? JSON(Double(text))
        }
        guard dates == .millisecondsSince1970, Value.self == Date.self, let date = value as? Date else { return .none }
        let milliseconds = (date.timeIntervalSince1970 * 1000).rounded()
        return Int(exactly: milliseconds).map(JSON.integer) ?? .number(milliseconds)
    }

    /// Nil for another type, and for an object, which is left to `Codable`. `expected` says why there is no value.
    func plain<Value>(_ type: Value.Type, dates: DateCoding) -> (value: Value?, expected: String)? {
        guard object == nil else { return nil }
        if type == URL.self { return (string.flatMap { URL(string: $0) } as? Value, "a URL, as text") }
        if type == Decimal.self {
            // By way of its digits, so that 0.1 stays exactly that.
            let digits = int?.description ?? double?.description
            return (digits.flatMap { Decimal(string: $0) } as? Value, "a number that a decimal can hold")
        }
        guard dates == .millisecondsSince1970, type == Date.self else { return nil }
        return (double.map { Date(timeIntervalSince1970: $0 / 1000) } as? Value, "milliseconds since 1970")
    }
}
