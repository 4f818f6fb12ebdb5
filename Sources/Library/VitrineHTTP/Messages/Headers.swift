/// Header fields in their order. Names are matched whatever their case.
package struct Headers: Equatable, Sendable, ExpressibleByDictionaryLiteral {
    package struct Field: Equatable, Sendable {
        package let name: String
        package let value: String
    }

    package private(set) var fields: [Field]

    package init(dictionaryLiteral elements: (String, String)...) {
        fields = elements.map(Field.init)
    }

    /// The value of a field, with those of its repeats joined on. Setting it replaces them all.
    package subscript(name: String) -> String? {
        get {
            let values = values(of: name)
            return values.isEmpty ? nil : values.joined(separator: name.equalsIgnoringCase("Cookie") ? "; " : ", ")
        }
        set {
            fields.removeAll { $0.name.equalsIgnoringCase(name) }
            if let newValue { add(name, newValue) }
        }
    }

    /// Adds a field beside any of the same name, as `Set-Cookie` needs.
    package mutating func add(_ name: String, _ value: String) {
        fields.append(Field(name: name, value: value))
    }

    package func values(of name: String) -> [String] {
        fields.compactMap { $0.name.equalsIgnoringCase(name) ? $0.value : nil }
    }

    /// The items of a comma-separated field, in lower case.
    package func list(_ name: String) -> [String] {
        values(of: name).flatMap { $0.utf8.split(separator: .comma) }.map { $0.trimmed.text.lowercased() }
    }
}

extension Headers {
    package static func isValid(name: String) -> Bool { name.utf8.isToken }

    /// Whether the value can be sent as it is, without breaking its line.
    package static func isValid(value: String) -> Bool { value.utf8.allSatisfy(\.isFieldText) }

    /// Adds the field on a line of another server's response. A line that holds none is skipped.
    package mutating func add(line: ArraySlice<UInt8>) {
        if let field = try? RequestHead.field(from: line) { add(field.name, field.value) }
    }
}
