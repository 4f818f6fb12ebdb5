extension JSON {
    /// Converts an `Encodable` value. Properties keep their order, and a dictionary's keys are sorted.
    public init<Value: Encodable>(encoding value: Value) throws {
        try self.init(encoding: value, dates: .secondsSince2001)
    }

    /// The same, with a choice of how dates are written.
    public init<Value: Encodable>(encoding value: Value, dates: DateCoding) throws {
        if let direct = JSON.direct(value) ?? JSON.plain(value, dates: dates) {
            self = direct
            return
        }
        let encoder = ValueEncoder(dates: dates)
        try value.encode(to: encoder)
        self = encoder.finish()
        // A dictionary's own order differs from run to run.
        if Value.self is any UnorderedMembers.Type, let members = object {
            self = .object(JSONObject(zip(members.keys, members.values).sorted { $0.0 < $1.0 }))
        }
    }

    /// The types that need no encoder. Comparing types exactly is much cheaper than a cast that fails.
    private static func direct<Value>(_ value: Value) -> JSON? {
        if Value.self == JSON.self { return value as? JSON }
        if Value.self == String.self { return JSON(value as? String) }
        if Value.self == Int.self { return JSON(value as? Int) }
        if Value.self == Double.self { return JSON(value as? Double) }
        if Value.self == Bool.self { return JSON(value as? Bool) }
        if Value.self == [JSON].self { return (value as? [JSON]).map(JSON.array) }
        if Value.self == [String].self { return (value as? [String]).map { .array($0.map(JSON.string)) } }
        if Value.self == [Int].self { return (value as? [Int]).map { .array($0.map(JSON.integer)) } }
        if Value.self == [Double].self { return (value as? [Double]).map { .array($0.map(JSON.number)) } }
        return .none
    }
}

private protocol UnorderedMembers {}
extension Dictionary: UnorderedMembers {}

/// Collects one value. It keeps no coding path, since it has no errors of its own to place.
private final class ValueEncoder: Encoder {
    enum Part {
        case finished(JSON)
        /// A nested container, which may still be written to.
        case open(ValueEncoder)
    }

    let dates: DateCoding
    var single: JSON?
    var isList = false
    var keys: [String] = []
    var parts: [Part] = []

    var codingPath: [any CodingKey] { [] }
    var userInfo: [CodingUserInfoKey: Any] { [:] }

    init(dates: DateCoding) { self.dates = dates }

    func finish() -> JSON {
        if let single { return single }
        let values = parts.map { part -> JSON in
            switch part {
            case .finished(let value): value
            case .open(let encoder): encoder.finish()
            }
        }
        return isList ? .array(values) : .object(JSONObject(zip(keys, values)))
    }

    func add(_ part: Part, for key: String? = nil) {
        if let key { keys.append(key) }
        parts.append(part)
    }

    func child(for key: String? = nil) -> ValueEncoder {
        if let key, let position = keys.firstIndex(of: key), case .open(let existing) = parts[position] {
            return existing
        }
        let child = ValueEncoder(dates: dates)
        add(.open(child), for: key)
        return child
    }

    func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        KeyedEncodingContainer(Members(encoder: self))
    }

    func unkeyedContainer() -> any UnkeyedEncodingContainer {
        isList = true
        return Elements(encoder: self)
    }

    func singleValueContainer() -> any SingleValueEncodingContainer { self }
}

extension ValueEncoder: SingleValueEncodingContainer {
    func encodeNil() { single = .null }

    func encode(_ value: some Encodable) throws {
        // The standard library's numbers encode themselves by calling back here.
        switch value {
        case let whole as any BinaryInteger: single = Int(exactly: whole).map(JSON.integer) ?? .number(Double(whole))
        case let float as Float: single = JSON(Double(float.description))
        default: single = try JSON(encoding: value, dates: dates)
        }
    }
}

private struct Members<Key: CodingKey>: KeyedEncodingContainerProtocol {
    let encoder: ValueEncoder
    var codingPath: [any CodingKey] { [] }

    func encodeNil(forKey key: Key) { encoder.add(.finished(.null), for: key.stringValue) }

    func encode(_ value: some Encodable, forKey key: Key) throws {
        encoder.add(.finished(try JSON(encoding: value, dates: encoder.dates)), for: key.stringValue)
    }

    func nestedContainer<Nested>(keyedBy type: Nested.Type, forKey key: Key) -> KeyedEncodingContainer<Nested> {
        encoder.child(for: key.stringValue).container(keyedBy: type)
    }

    func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
        encoder.child(for: key.stringValue).unkeyedContainer()
    }

    func superEncoder() -> any Encoder { encoder.child(for: PathKey.superclass.stringValue) }
    func superEncoder(forKey key: Key) -> any Encoder { encoder.child(for: key.stringValue) }
}

private struct Elements: UnkeyedEncodingContainer {
    let encoder: ValueEncoder
    var codingPath: [any CodingKey] { [] }
    var count: Int { encoder.parts.count }

    func encodeNil() { encoder.add(.finished(.null)) }
    func encode(_ value: some Encodable) throws {
        encoder.add(.finished(try JSON(encoding: value, dates: encoder.dates)))
    }

    func nestedContainer<Nested>(keyedBy type: Nested.Type) -> KeyedEncodingContainer<Nested> {
        encoder.child().container(keyedBy: type)
    }

    func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer { encoder.child().unkeyedContainer() }
    func superEncoder() -> any Encoder { encoder.child() }
}
