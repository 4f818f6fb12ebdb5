import Testing
import VitrineFormats
import VitrineJSON

struct FieldPathTests {
    let data: JSON = [
        "cpu": ["percent": 1, "idle": nil], "items": [["name": 2], ["name": 3]], "a": 0, "a.b c": ["0": 4],
    ]

    @Test(
        arguments: [
            ("cpu.percent", 1), ("cpu.idle", .null), ("items.0.name", 2), ("items.-1.name", 3), ("a.b c.0", 4),
            (".cpu.percent", 1),
        ]
            as [(FieldPath, JSON)])
    func findsAField(path: FieldPath, value: JSON) throws {
        #expect(try path.value(in: data) == value)
        #expect(path.find(in: data) == value)
    }

    @Test func prefersAKeyThatStartsWithADot() {
        #expect(FieldPath(".a").find(in: ["a": 1, ".a": 2]) == 2)
    }

    @Test func takesADotAsTheWhole() {
        #expect(FieldPath(".").find(in: data) == data)
    }

    @Test(arguments: [
        ("cpu.precent", #""cpu" has the keys percent, idle; did you mean "percent"?"#),
        ("memory", "the data has the keys cpu, items, a, a.b c"),
        ("items.name", #""items" is a list; pick an item from 0 to 1, as in "0.name""#),
        ("items.-9223372036854775808", #""items" is a list; pick an item from 0 to 1"#),
        ("cpu.percent.x", #""cpu.percent" is a number, which has no fields"#),
    ])
    func saysWhatIsThereInstead(path: String, advice: String) {
        #expect(throws: FormatError("no field \"\(path)\": \(advice)")) { try FieldPath(path).value(in: data) }
    }
}
