import FoundationEssentials
import Testing
import VitrineJSON

struct CodingTests {
    struct Item: Codable, Equatable {
        enum State: Codable, Equatable {
            case open(since: Int)
        }

        var name = "a"
        var count: UInt8 = 7
        var ratio: Float = 0.1
        var state = State.open(since: 3)
        var note: String?
        var extra: JSON = ["z": 1, "a": nil]
    }

    @Test func encodesPropertiesInOrder() throws {
        let text = #"{"name":"a","count":7,"ratio":0.1,"state":{"open":{"since":3}},"extra":{"z":1,"a":null}}"#
        #expect(try JSON(encoding: Item()).text == text)
    }

    @Test func sortsADictionary() throws {
        #expect(try JSON(encoding: ["d": 1, "b": 2, "c": 3, "a": 4]).object?.keys == ["a", "b", "c", "d"])
    }

    @Test func encodesOptionals() throws {
        #expect(try JSON(encoding: String?.none).isNull)
        #expect(try JSON(encoding: [1, nil] as [Int?]).text == "[1,null]")
    }

    @Test func decodesWhatItEncoded() throws {
        let items = [Item(), nil, Item(note: "n")]
        #expect(try JSON(encoding: items).decode([Item?].self) == items)
    }

    @Test(
        arguments: [
            (["name": 1], "items.0.name: expected text, found a number"),
            ([:], #"items.0: the key "name" is missing"#),
            (["name": "a", "count": 300], "items.0.count: expected a whole number from 0 to 255, found 300"),
            (["name": "a", "count": 1.5], "items.0.count: expected a whole number, found 1.5"),
            (.null, "items.0: expected an object, found null"),
        ] as [(JSON, String)])
    func namesThePathOfAMismatch(item: JSON, message: String) {
        let error = #expect(throws: JSONDecodingError.self) {
            try (["items": [item]] as JSON).decode([String: [Item]].self)
        }
        #expect(error?.description == message)
    }

    @Test func passesThroughOtherCoders() throws {
        let value: JSON = ["a": [1, 2.5, "x", true, nil, [:]]]
        #expect(try JSONDecoder().decode(JSON.self, from: JSONEncoder().encode(value)) == value)
    }
}
