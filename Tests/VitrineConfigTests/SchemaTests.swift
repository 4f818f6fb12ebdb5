import Testing
import VitrineConfig
import VitrineJSON

struct SchemaTests {
    let schema = ConfigSchema.describe(title: "Wall", Wall.init)

    @Test func listsKeysWithTheirDescriptions() {
        #expect(schema["properties"]?.object?.keys == ["title", "sources", "widgets"])
        #expect(schema["properties"]?["title"]?["description"] == "The title.")
        #expect(schema["properties"]?["widgets"]?["items"]?["required"] == ["id"])
        #expect(schema["additionalProperties"] == false)
    }

    @Test func givesEachVariantItsOwnAndTheSharedKeys() {
        let cases = schema["definitions"]?["source"]?["allOf"]?.array ?? []
        #expect(cases.map { $0["if"]?["properties"]?["type"]?["const"] } == ["http", "file"])
        #expect(
            cases.map { $0["then"]?["properties"]?.object?.keys } == [
                ["every", "type", "url", "token"], ["every", "type", "path"],
            ])
    }

    @Test func letsAVariableStandForANumber() {
        let schema = ConfigSchema.describe(title: "") { $0.optional("max", .number, "") }
        #expect(
            schema["properties"]?["max"]?["anyOf"] == [["type": "number"], ["type": "string", "pattern": #"\$\{"#]])
    }
}
