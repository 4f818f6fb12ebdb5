/// A JSON value whose objects keep their keys in order.
///
///     let reply = try JSON(parsing: #"{"queue": {"depth": 12}}"#)
///     reply["queue"]?["depth"]?.int  // 12
///
/// An integer and a number of the same value are equal, as JSON itself does not tell them apart.
public enum JSON: Sendable {
    /// `null`.
    case null
    /// `true` or `false`.
    case bool(Bool)
    /// A whole number, kept exactly.
    case integer(Int)
    /// Any other number.
    case number(Double)
    /// Text.
    case string(String)
    /// A list of values.
    case array([JSON])
    /// Named values, in order.
    case object(JSONObject)
}

extension JSON {
    /// Whether this is `null`.
    public var isNull: Bool {
        if case .null = self { true } else { false }
    }

    /// The value, if this is `true` or `false`.
    public var bool: Bool? {
        if case .bool(let value) = self { value } else { nil }
    }

    /// The value, if this is a whole number that fits an `Int`.
    public var int: Int? {
        switch self {
        case .integer(let value): value
        case .number(let value): Int(exactly: value)
        default: nil
        }
    }

    /// The value, if this is any number.
    public var double: Double? {
        switch self {
        case .integer(let value): Double(value)
        case .number(let value): value
        default: nil
        }
    }

    /// The value, if this is text.
    public var string: String? {
        if case .string(let value) = self { value } else { nil }
    }

    /// The elements, if this is an array.
    public var array: [JSON]? {
        if case .array(let value) = self { value } else { nil }
    }

    /// The members, if this is an object.
    public var object: JSONObject? {
        if case .object(let value) = self { value } else { nil }
    }

    /// The value for a key, if this is an object that has it.
    public subscript(key: String) -> JSON? { object?[key] }

    /// The element at an index, if this is an array that has it.
    public subscript(index: Int) -> JSON? {
        guard let array, array.indices.contains(index) else { return .none }
        return array[index]
    }

    /// What this is, as a message to a user would say it: "a number", "text", "a list".
    package var kindName: String {
        switch self {
        case .null: "null"
        case .bool(let value): "\(value)"
        case .integer, .number: "a number"
        case .string: "text"
        case .array: "a list"
        case .object: "an object"
        }
    }

    /// How many values this is made of, itself included.
    package var valueCount: Int {
        (array ?? object?.values ?? []).reduce(1) { $0 + $1.valueCount }
    }

    /// A string, or null.
    public init(_ value: String?) { self = value.map(JSON.string) ?? .null }
    /// An integer, or null.
    public init(_ value: Int?) { self = value.map(JSON.integer) ?? .null }
    /// A number, or null.
    public init(_ value: Double?) { self = value.map(JSON.number) ?? .null }
    /// A boolean, or null.
    public init(_ value: Bool?) { self = value.map(JSON.bool) ?? .null }
}

extension JSON: Hashable {
    /// Compares by value: `1` equals `1.0`, and the order of an object's keys does not count.
    public static func == (left: JSON, right: JSON) -> Bool {
        switch (left, right) {
        case (.null, .null): true
        case (.bool(let left), .bool(let right)): left == right
        case (.integer(let left), .integer(let right)): left == right
        case (.number(let left), .number(let right)): left == right || (left.isNaN && right.isNaN)
        case (.integer(let whole), .number(let other)), (.number(let other), .integer(let whole)):
            Int(exactly: other) == whole
        case (.string(let left), .string(let right)): left == right
        case (.array(let left), .array(let right)): left == right
        case (.object(let left), .object(let right)): left == right
        default: false
        }
    }

    /// Hashes equal values alike.
    public func hash(into hasher: inout Hasher) {
        switch self {
        case .null: hasher.combine(UInt8.zero)
        case .bool(let value): hasher.combine(value)
        case .integer(let value): hasher.combine(Double(value))
        case .number(let value): hasher.combine(value.isNaN ? .nan : value)
        case .string(let value): hasher.combine(value)
        case .array(let value): hasher.combine(value)
        case .object(let value): hasher.combine(value)
        }
    }
}
