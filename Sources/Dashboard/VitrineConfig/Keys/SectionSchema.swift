import VitrineJSON

/// Notes the keys that one run of an initialiser asks for.
final class SectionSchema {
    private let definitions: ConfigSchema
    /// Which variant this run follows, if the section has any.
    private let variant: Int
    private var properties = JSONObject()
    private var required: [JSON] = []
    /// The section's variants and the schema of its `type` key.
    private(set) var choice: (types: [String], schema: JSON)?

    init(definitions: ConfigSchema, variant: Int) {
        self.definitions = definitions
        self.variant = variant
    }

    var schema: JSONObject {
        var schema: JSONObject = ["type": "object", "properties": .object(properties), "additionalProperties": false]
        if !required.isEmpty { schema["required"] = .array(required) }
        return schema
    }

    func add<Value>(_ key: String, _ value: ConfigValue<Value>, isRequired: Bool, _ description: String) {
        var property: JSONObject = ["description": .string(description)]
        for (keyword, rule) in value.schema(definitions) { property[keyword] = rule }
        properties[key] = .object(property)
        if isRequired, !required.contains(.string(key)) { required.append(.string(key)) }
    }

    func choose<Value>(among variants: [ConfigVariant<Value>], _ description: String) -> ConfigVariant<Value> {
        let options = variants.map { ["const": .string($0.type), "description": .string($0.description)] as JSON }
        var schema = ConfigSchema.orVariable(["anyOf": .array(options)])
        schema["description"] = .string(description)
        choice = (variants.map(\.type), .object(schema))
        properties["type"] = options[variant]
        return variants[variant]
    }
}
