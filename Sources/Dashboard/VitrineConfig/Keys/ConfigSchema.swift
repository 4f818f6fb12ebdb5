import VitrineJSON

/// Derives a JSON Schema from the initialisers that read the file, so that the two cannot drift apart.
package final class ConfigSchema {
    private var definitions = JSONObject()

    /// The schema of a file whose top-level keys `make` reads. It is draft 7, which editors support best.
    package static func describe<Value>(title: String, _ make: (ConfigKeys) -> Value) -> JSON {
        let builder = ConfigSchema()
        var schema: JSONObject = ["$schema": "http://json-schema.org/draft-07/schema#", "title": .string(title)]
        for (key, value) in builder.section(make) { schema[key] = value }
        schema["patternProperties"] = ["^x-": ["description": "Ignored: a place for anchors."]]
        schema["definitions"] = .object(builder.definitions)
        return .object(schema)
    }

    /// Allows text with a `${VARIABLE}` in it too.
    static func orVariable(_ schema: JSONObject) -> JSONObject {
        ["anyOf": [.object(schema), ["type": "string", "pattern": #"\$\{"#]]]
    }

    func reference(to name: String, _ describe: (ConfigSchema) -> JSONObject) -> JSONObject {
        if definitions[name] == nil {
            // Taking the name first lets a definition refer to itself.
            definitions[name] = true
            let definition = describe(self)
            definitions[name] = .object(definition)
        }
        // Draft 7 ignores whatever stands beside a reference, such as the key's description.
        return ["allOf": [["$ref": "#/definitions/\(name)"]]]
    }

    /// Runs the initialiser once, or once for each variant if it turns out to have a `type`.
    func section<Value>(_ make: (ConfigKeys) -> Value) -> JSONObject {
        func run(variant: Int) -> SectionSchema {
            let section = SectionSchema(definitions: self, variant: variant)
            _ = make(ConfigKeys(.describing(section)))
            return section
        }
        let first = run(variant: 0)
        guard let choice = first.choice else { return first.schema }
        let cases = choice.types.enumerated().map { index, type -> JSON in
            [
                "if": ["properties": ["type": ["const": .string(type)]], "required": ["type"]],
                "then": .object(run(variant: index).schema),
            ]
        }
        return ["type": "object", "properties": ["type": choice.schema], "required": ["type"], "allOf": .array(cases)]
    }
}
