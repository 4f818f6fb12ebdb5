import Testing
import VitrineJSON

struct ValueTests {
    @Test func equalValuesHashAlike() {
        #expect(Set<JSON>([1, 1.0, ["a": 1, "b": 2], ["b": 2.0, "a": 1]]).count == 2)
        #expect(JSON.integer(9_007_199_254_740_993) != .number(9_007_199_254_740_992))
    }

    @Test func accessorsReturnNilRatherThanTrap() {
        let list: JSON = [1e300, 1.5, .number(.nan)]
        #expect(list.array?.compactMap(\.int) == [])
        #expect([list[-1], list[3], list["a"]].compactMap { $0 }.isEmpty)
    }

    @Test func writesNumbersAsBrowsersReadThem() {
        #expect(JSON.array([2.0, 0.1, 1e300, .number(.infinity), .number(.nan)]).text == "[2,0.1,1e+300,null,null]")
    }

    @Test func escapesControlCharacters() {
        #expect(JSON.string("\"\\\n\u{1}\u{1F}é").text == #""\"\\\n\u0001\u001fé""#)
    }

    @Test func indentsThePrettyForm() {
        #expect((["a": [1], "b": [:]] as JSON).prettyText == "{\n  \"a\": [\n    1\n  ],\n  \"b\": {}\n}")
    }

    @Test(arguments: [3, 100_000]) func findsKeysAfterARemoval(count: Int) {
        var object = JSONObject((0..<count).map { ("k\($0)", .integer($0)) })
        object["k1"] = nil
        object["new"] = .null
        #expect(object.keys.prefix(2) == ["k0", "k2"])
        #expect(object["k\(count - 1)"] == .integer(count - 1))
        #expect(object["new"]?.isNull == true)
        #expect(object.count == count)
    }
}
