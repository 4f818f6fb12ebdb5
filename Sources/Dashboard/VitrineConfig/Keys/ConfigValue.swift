import VitrineJSON
import VitrineSupport

/// A kind of value: how to read it, what stands in for it when it is wrong, and how a schema describes it.
///
/// A feature adds syntax of its own by refining another kind:
///
///     extension ConfigValue where Value == Size {
///         static var size: Self {
///             .parsed(placeholder: .small, expecting: "a size such as 2x1") { Size($0) }
///         }
///     }
public struct ConfigValue<Value> {
    let placeholder: () -> Value
    var schema: (ConfigSchema) -> JSONObject
    /// Whether messages must leave the value out.
    var isSecret = false
    /// Returns nil after reporting a problem.
    let read: (ConfigField) -> Value?
}

extension ConfigValue {
    /// Turns the value into another.
    public func map<Other>(_ transform: @escaping (Value) -> Other) -> ConfigValue<Other> {
        map(placeholder: transform(placeholder()), transform)
    }

    /// Turns the value into another, or refuses it by throwing, typically a ``ConfigFault``.
    public func map<Other>(
        placeholder: @autoclosure @escaping () -> Other, _ transform: @escaping (Value) throws -> Other
    ) -> ConfigValue<Other> {
        ConfigValue<Other>(placeholder: placeholder, schema: schema, isSecret: isSecret) { field in
            do {
                return try read(field).map(transform)
            } catch {
                field.refuse("\(error)", showingValue: !isSecret)
                return nil
            }
        }
    }

    /// Refuses, with `message`, a value that fails the test.
    public func validated(_ message: String, _ isValid: @escaping (Value) -> Bool) -> ConfigValue {
        map(placeholder: placeholder()) { value in
            guard isValid(value) else { throw ConfigFault(message) }
            return value
        }
    }

    /// Text in a syntax of its own, for which `parse` returns nil if it is wrong.
    public static func parsed(placeholder: Value, expecting kind: String, _ parse: @escaping (String) -> Value?)
        -> Self
    {
        word(expecting: kind, schema: ["type": ["string", "number"]]).map(placeholder: placeholder) { text in
            guard let value = parse(text) else { throw ConfigFault("expected \(kind)") }
            return value
        }
    }

    /// Describes the value once in the schema, under `name`, however many keys take it.
    package func defined(as name: String) -> ConfigValue {
        var copy = self
        copy.schema = { $0.reference(to: name, schema) }
        return copy
    }

    /// A short scalar that is about to be parsed, and so is no secret even if it comes from the environment.
    static func word(
        expecting kind: @autoclosure @escaping () -> String, schema: @autoclosure @escaping () -> JSONObject
    ) -> ConfigValue<String> {
        ConfigValue<String>(placeholder: { "" }, schema: { _ in schema() }) { field in
            field.text(expecting: kind(), hidingVariables: false)?.stripped
        }
    }
}
