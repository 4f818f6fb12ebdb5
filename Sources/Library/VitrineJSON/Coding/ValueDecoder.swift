extension JSON {
    /// Converts the value to a `Decodable` type.
    /// - Throws: ``JSONDecodingError``, or an error of the type's own.
    public func decode<Value: Decodable>(_ type: Value.Type = Value.self) throws -> Value {
        try decode(type, dates: .secondsSince2001)
    }

    /// The same, with a choice of how dates are read.
    public func decode<Value: Decodable>(_ type: Value.Type = Value.self, dates: DateCoding) throws -> Value {
        do {
            return try ValueDecoder(value: self, codingPath: [], dates: dates).decode(type)
        } catch let error as DecodingError {
            throw JSONDecodingError(error)
        }
    }
}

/// Throws the standard `DecodingError`s, which hand-written `init(from:)`s catch to try another shape.
private struct ValueDecoder: Decoder {
    let value: JSON
    let codingPath: [any CodingKey]
    let dates: DateCoding
    var userInfo: [CodingUserInfoKey: Any] { [:] }

    func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
        KeyedDecodingContainer(
            Members(members: try expect("an object", value.object), codingPath: codingPath, dates: dates))
    }

    func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
        Elements(elements: try expect("a list", value.array), codingPath: codingPath, dates: dates)
    }

    func singleValueContainer() -> any SingleValueDecodingContainer { self }

    private func expect<Value>(_ kind: @autoclosure () -> String, _ found: Value?) throws -> Value {
        if let found { return found }
        let context = DecodingError.Context(
            codingPath: codingPath, debugDescription: "expected \(kind()), found \(value.kindName)")
        throw value.isNull ? DecodingError.valueNotFound(Value.self, context) : .typeMismatch(Value.self, context)
    }
}

extension ValueDecoder: SingleValueDecodingContainer {
    func decodeNil() -> Bool { value.isNull }

    func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
        if type == JSON.self, let same = value as? Value { return same }
        if type == String.self { return try expect("text", value.string.flatMap { $0 as? Value }) }
        if type == Bool.self { return try expect("true or false", value.bool.flatMap { $0 as? Value }) }
        if type == Double.self { return try expect("a number", value.double.flatMap { $0 as? Value }) }
        if type == Float.self { return try expect("a number", value.double.flatMap { Float($0) as? Value }) }
        if let integer = type as? any FixedWidthInteger.Type, let whole = try whole(integer) as? Value { return whole }
        if let plain = value.plain(type, dates: dates) { return try expect(plain.expected, plain.value) }
        return try Value(from: self)
    }

    private func whole<Whole: FixedWidthInteger>(_ type: Whole.Type) throws -> Whole {
        let number = try expect("a whole number", value.double)
        if let whole = value.int.map({ Whole(exactly: $0) }) ?? Whole(exactly: number) { return whole }
        let range = number.rounded() == number ? " from \(Whole.min) to \(Whole.max)" : ""
        throw DecodingError.dataCorruptedError(
            in: self, debugDescription: "expected a whole number\(range), found \(value)")
    }
}

private struct Members<Key: CodingKey>: KeyedDecodingContainerProtocol {
    let members: JSONObject
    let codingPath: [any CodingKey]
    let dates: DateCoding
    var allKeys: [Key] { members.keys.compactMap(Key.init(stringValue:)) }

    func contains(_ key: Key) -> Bool { members[key.stringValue] != nil }
    func decodeNil(forKey key: Key) throws -> Bool { try child(key).decodeNil() }
    func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value { try child(key).decode(type) }

    func nestedContainer<Nested>(keyedBy type: Nested.Type, forKey key: Key) throws -> KeyedDecodingContainer<Nested> {
        try child(key).container(keyedBy: type)
    }

    func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
        try child(key).unkeyedContainer()
    }

    func superDecoder() throws -> any Decoder { try child(PathKey.superclass) }
    func superDecoder(forKey key: Key) throws -> any Decoder { try child(key) }

    private func child(_ key: some CodingKey) throws -> ValueDecoder {
        guard let value = members[key.stringValue] else {
            let cause = "the key \"\(key.stringValue)\" is missing"
            throw DecodingError.keyNotFound(key, .init(codingPath: codingPath, debugDescription: cause))
        }
        return ValueDecoder(value: value, codingPath: codingPath + [key], dates: dates)
    }
}

private struct Elements: UnkeyedDecodingContainer {
    let elements: [JSON]
    let codingPath: [any CodingKey]
    let dates: DateCoding
    var currentIndex = 0

    var count: Int? { elements.count }
    var isAtEnd: Bool { currentIndex >= elements.count }

    mutating func decodeNil() throws -> Bool {
        let isNull = try next { $0.decodeNil() }
        if !isNull { currentIndex -= 1 }
        return isNull
    }

    mutating func decode<Value: Decodable>(_ type: Value.Type) throws -> Value { try next { try $0.decode(type) } }

    mutating func nestedContainer<Nested>(keyedBy type: Nested.Type) throws -> KeyedDecodingContainer<Nested> {
        try next { try $0.container(keyedBy: type) }
    }

    mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer {
        try next { try $0.unkeyedContainer() }
    }

    mutating func superDecoder() throws -> any Decoder { try next { $0 } }

    /// Moves on only if `read` succeeds, so that a caller may try the same element as another type.
    private mutating func next<Value>(_ read: (ValueDecoder) throws -> Value) throws -> Value {
        guard !isAtEnd else {
            let cause = "expected a list of more than \(elements.count)"
            throw DecodingError.valueNotFound(Value.self, .init(codingPath: codingPath, debugDescription: cause))
        }
        let path = codingPath + [PathKey(intValue: currentIndex)]
        let value = try read(ValueDecoder(value: elements[currentIndex], codingPath: path, dates: dates))
        currentIndex += 1
        return value
    }
}
