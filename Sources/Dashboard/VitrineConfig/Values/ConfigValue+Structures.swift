import VitrineJSON
import VitrineSupport

extension ConfigValue {
    /// Keys of its own, read by an initialiser: `.section(Server.init)`.
    public static func section(_ make: @escaping (ConfigKeys) -> Value) -> Self {
        Self(placeholder: { make(ConfigKeys(.standingIn)) }, schema: { $0.section(make) }, read: { $0.section(make) })
    }

    /// A short form and a long form of the same thing, such as a source's name or a source itself.
    public static func either(scalar: Self, section: Self) -> Self {
        Self(
            placeholder: scalar.placeholder,
            schema: { ["anyOf": [.object(scalar.schema($0)), .object(section.schema($0))]] },
            isSecret: scalar.isSecret,
            read: { $0.node.text == nil ? section.read($0) : scalar.read($0) })
    }

    /// One of two sections, told apart by a key that only the first has.
    package static func either(_ first: Self, ifItHas key: String, else second: Self) -> Self {
        Self(
            placeholder: second.placeholder, schema: either(scalar: first, section: second).schema,
            read: { field in (field.node.entries?.contains { $0.key == key } == true ? first : second).read(field) })
    }

    /// A list. With `orOne`, a lone item may be written without the list around it.
    public static func list<Item>(of item: ConfigValue<Item>, orOne: Bool = false) -> Self where Value == [Item] {
        let schema = { (definitions: ConfigSchema) -> JSONObject in
            let one = JSON.object(item.schema(definitions))
            let many: JSONObject = ["type": "array", "items": one]
            return orOne ? ["anyOf": [.object(many), one]] : many
        }
        return Self(placeholder: { [] }, schema: schema, isSecret: item.isSecret) { field in
            guard let nodes = field.node.items ?? (orOne ? [field.node] : nil) else {
                return field.mismatch(expecting: "a list (items that start with \"- \", or [a, b])")
            }
            let items = nodes.compactMap { item.read(field.child($0)) }
            // A list that its faulty items have emptied would otherwise be blamed for being empty.
            return items.isEmpty && !nodes.isEmpty ? nil : items
        }
    }

    /// Keys of the user's choosing, in the file's order. A faulty value keeps its key, so references to it hold.
    public static func map<Item>(of item: ConfigValue<Item>, keys key: ConfigValue<String> = .text) -> Self
    where Value == [ConfigEntry<Item>] {
        let schema = { (definitions: ConfigSchema) -> JSONObject in
            ["type": "object", "additionalProperties": .object(item.schema(definitions))]
        }
        return Self(placeholder: { [] }, schema: schema) { field in
            guard let entries = field.node.entries else { return field.mismatch(expecting: "keys and values") }
            return entries.map { entry in
                var keyField = field.child(YAMLNode(.scalar(entry.key, isPlain: false), at: entry.position))
                keyField.isKey = true
                return ConfigEntry(
                    key: ConfigValue<Located<String>>.located(key).read(keyField) ?? Located(entry.key),
                    value: item.read(field.child(entry.value, named: entry.key)) ?? item.placeholder())
            }
        }
    }

    /// The value together with its position.
    public static func located<Inner>(_ inner: ConfigValue<Inner>) -> Self where Value == Located<Inner> {
        Self(placeholder: { Located(inner.placeholder()) }, schema: inner.schema, isSecret: inner.isSecret) { field in
            let quoted = Suggestion.quoted(inner.isSecret ? "***" : field.node.text ?? "…")
            return inner.read(field).map { Located(value: $0, position: field.node.position, quoted: quoted) }
        }
    }
}
