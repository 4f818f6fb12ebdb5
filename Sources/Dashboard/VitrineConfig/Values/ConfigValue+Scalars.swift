import VitrineJSON
import VitrineSupport

extension ConfigValue where Value == Bool {
    /// `true` or `false`; also `yes`, `no`, `on` and `off`.
    public static var bool: Self {
        parsed(placeholder: false, expecting: "true or false", Bool.init(word:))
            .described(by: ["enum": [true, false, "yes", "no", "on", "off"]])
    }
}

extension ConfigValue where Value == Int {
    /// A whole number within a range.
    public static func integer(in range: ClosedRange<Int>) -> Self {
        let bounds =
            range.upperBound == .max
            ? "of at least \(range.lowerBound)" : "from \(range.lowerBound) to \(range.upperBound)"
        return parsed(placeholder: range.lowerBound, expecting: "a whole number \(bounds)") { text in
            Int(text).flatMap { range.contains($0) ? $0 : nil }
        }
        .described(by: [
            "type": "integer", "minimum": .integer(range.lowerBound), "maximum": .integer(range.upperBound),
        ])
    }
}

extension ConfigValue where Value == Double {
    /// Any finite decimal number.
    public static var number: Self {
        parsed(placeholder: 0, expecting: "a number such as 1500 or 0.5") { text in
            Double(text).flatMap { $0.isFinite && !text.lowercased().contains("x") ? $0 : nil }
        }
        .described(by: ["type": "number"])
    }
}

extension ConfigValue where Value: CaseIterable & RawRepresentable, Value.RawValue == String {
    /// One case of an enum, by its raw value.
    public static var choice: Self { choice(among: Value.allCases.map { ($0.rawValue, $0) }) }

    /// The same, where the type cannot be inferred.
    public static func choice(_ type: Value.Type) -> Self { choice }
}

extension ConfigValue {
    /// One of several named values. Case does not matter. `meant` gives the names that a wrong one is known to stand for.
    public static func choice(
        among options: [(name: String, value: Value)], called plural: String = "choices",
        meant: @escaping (String) -> [String] = { _ in [] }
    ) -> Self {
        precondition(!options.isEmpty, "a choice needs at least one option")
        let names = options.map(\.name)
        // To an editor, a name such as 24 is a number unless it is quoted.
        let spellings = { names.map(JSON.string) + names.compactMap { Int($0).map(JSON.integer) } }
        return word(
            expecting: "one of \(Suggestion.list(names))",
            schema: ConfigSchema.orVariable(["enum": .array(spellings())])
        )
        .map(placeholder: options[0].value) { text in
            if let option = options.first(where: { $0.name == text })
                ?? options.first(where: { $0.name.lowercased() == text.lowercased() })
            {
                return option.value
            }
            let guesses = meant(text).map(Suggestion.quoted).joined(separator: " or ")
            guard guesses.isEmpty else { throw ConfigFault("did you mean \(guesses)?") }
            throw ConfigFault(Suggestion.advice(for: text, among: names, called: plural))
        }
    }

    /// Narrows the schema of a scalar, for which a variable may always stand.
    package func described(by schema: JSONObject) -> Self {
        var copy = self
        copy.schema = { _ in ConfigSchema.orVariable(schema) }
        return copy
    }
}

extension ConfigValue where Value == JSON {
    /// Anything. An unquoted scalar is a number or boolean only if JSON would spell it so; a variable gives text.
    public static var json: Self {
        Self(placeholder: { .null }, schema: { _ in [:] }) { field in
            switch field.node.content {
            case .list: return ConfigValue<[JSON]>.list(of: .json).read(field).map(JSON.array)
            case .map(let entries):
                return .object(
                    JSONObject(entries.map { ($0.key, Self.json.read(field.child($0.value, named: $0.key)) ?? .null) }))
            case .scalar(let written, let isPlain):
                if field.node.isNull { return .some(.null) }
                if field.escaping != nil, let variable = field.template?.loneVariable { return variable.json }
                if isPlain, let literal = try? JSON(parsing: written.lowercased()) { return literal }
                return ConfigValue<String>.text.read(field).map(JSON.string)
            }
        }
    }
}

extension Bool {
    package init?(word: String) {
        let words = ["true": true, "yes": true, "on": true, "false": false, "no": false, "off": false]
        guard let truth = words[word.lowercased()] else { return nil }
        self = truth
    }
}
