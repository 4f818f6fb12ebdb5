import VitrineJSON

/// A part of the file that can be read again for each choice of a board's variables.
///
/// Only keys that are marked with ``ConfigValue/takingVariables(_:)`` differ from one reading to the next, so whatever
/// is built from it need not know of variables.
package struct Templated<Value> {
    /// With no variable replaced.
    package let value: Value
    /// Whatever looks like a variable in it, declared or not.
    package let names: Set<String>
    /// Nil where there is nothing to replace, so that the file need not stay in memory.
    private let origin: (field: ConfigField, read: (ConfigField) -> Value?)?

    fileprivate init(_ value: Value, from field: ConfigField?, read: @escaping (ConfigField) -> Value?) {
        self.value = value
        names = field?.variableNames ?? []
        origin = names.isEmpty ? nil : field.map { ($0, read) }
    }

    /// The names that stand under other keys than these.
    package func names(outside keys: [String]) -> Set<String> {
        guard let field = origin?.field, let entries = field.node.entries else { return names }
        return Set(entries.filter { !keys.contains($0.key) }.flatMap { field.child($0.value).variableNames })
    }

    /// Reports, as problems of the file, what would go wrong with any choice. With `isStrict`, so is a name that is not
    /// among the variables.
    package func check(with variables: VariableValues, isStrict: Bool = false) {
        guard case (var field, let read)? = origin else { return }
        (field.variables, field.refusesUnknownNames) = (variables, isStrict)
        _ = read(field)
    }

    package func filled(with variables: VariableValues) throws(ConfigFault) -> Value {
        guard case (var field, let read)? = origin, names.contains(where: variables.keys.contains) else { return value }
        (field.variables, field.context) = (variables, field.context.withoutProblems)
        let filled = read(field)
        if let problem = field.context.problems.first { throw ConfigFault(problem.message) }
        return filled ?? value
    }
}

extension ConfigValue {
    package static func templated<Inner>(_ inner: ConfigValue<Inner>) -> Self where Value == Templated<Inner> {
        Self(
            placeholder: { Templated(inner.placeholder(), from: nil, read: inner.read) }, schema: inner.schema,
            isSecret: inner.isSecret
        ) { field in
            inner.read(field).map { Templated($0, from: field, read: inner.read) }
        }
    }

    /// Lets a board's variables stand in this value, or in the values inside it. `standIn` is the value for as long as
    /// they are not known.
    public func takingVariables(_ escaping: Escaping, standIn: Value? = nil) -> Self {
        let schema = { (definitions: ConfigSchema) -> JSONObject in
            let own = self.schema(definitions)
            return own["type"] == nil ? ["anyOf": [.object(own), ["type": "string", "pattern": #"\$"#]]] : own
        }
        return Self(placeholder: placeholder, schema: schema, isSecret: isSecret) { field in
            var field = field
            field.escaping = escaping
            guard field.awaitsValues else { return read(field) }
            // Whether it is an address, say, can be told only once its variables have values.
            guard field.text(expecting: "text", hidingVariables: false) != nil else { return nil }
            field.isMuted = true
            return read(field) ?? standIn ?? placeholder()
        }
    }
}

extension ConfigValue where Value == Template {
    /// Text with its variables kept apart, for a reader that passes them on in a way of its own. Unless that text
    /// `hasOwnDollars`, as a script has, an unknown name in it is an error.
    package static func template(hasOwnDollars: Bool) -> Self {
        Self(placeholder: { Template() }, schema: ConfigValue<String>.text.schema) { field in
            guard let template = field.template(expecting: "text", hidingVariables: true) else { return nil }
            // No script is just a name.
            let isSlip = field.refusesUnknownNames && template.pieces.count == 1
            return hasOwnDollars && !isSlip || field.checkNames(in: template, isStrict: true) ? template : nil
        }
    }
}
