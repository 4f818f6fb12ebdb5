/// The header fields of a message, in their order. The case of a name does not matter.
public struct Headers: Equatable, Sendable, ExpressibleByDictionaryLiteral {
    package struct Field: Equatable, Sendable {
        package let name: String
        package let value: String
    }

    package private(set) var fields: [Field]

    /// Fields in the order in which they are written.
    public init(dictionaryLiteral elements: (String, String)...) {
        fields = elements.map(Field.init)
    }

    /// The values of that name, joined. Setting it replaces them all.
    public subscript(name: String) -> String? {
        get {
            var joined: String?
            for field in fields where field.name.equalsIgnoringCase(name) {
                joined = joined.map { $0 + Self.separator(for: name) + field.value } ?? field.value
            }
            return joined
        }
        set {
            fields.removeAll { $0.name.equalsIgnoringCase(name) }
            if let newValue { add(name, newValue) }
        }
    }

    /// What the subscript gives for each name, by names in lower case.
    package var joinedByName: [String: String] {
        Dictionary(grouping: fields) { $0.name.lowercased() }.mapValues { group in
            group.map(\.value).joined(separator: Self.separator(for: group[0].name))
        }
    }

    private static func separator(for name: String) -> String { name.equalsIgnoringCase("Cookie") ? "; " : ", " }

    /// Adds a field, beside any of the same name.
    public mutating func add(_ name: String, _ value: String) {
        fields.append(Field(name: name, value: value))
    }

    /// Every value of that name.
    public func values(of name: String) -> [String] {
        fields.compactMap { $0.name.equalsIgnoringCase(name) ? $0.value : nil }
    }

    /// The items of a comma-separated field, in lower case.
    package func list(_ name: String) -> [String] {
        values(of: name).flatMap { $0.utf8.split(separator: .comma) }.map { $0.trimmed.text.lowercased() }
    }
}

extension Headers {
    package static func isValid(name: String) -> Bool {
        var name = name
        return name.withUTF8(\.isToken)
    }

    /// Whether it can be sent as a field's value.
    public static func isValid(value: String) -> Bool { value.utf8.allSatisfy(\.isFieldText) }

    /// Adds the field on a line of another server's response. A line that holds none is skipped.
    package mutating func add(line: ArraySlice<UInt8>) {
        if let field = try? RequestHead.field(from: line) { add(field.name, field.value) }
    }
}
