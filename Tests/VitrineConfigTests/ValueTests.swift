import Testing
import VitrineJSON

struct ValueTests {
    enum Style: String, CaseIterable { case line, area }

    @Test(arguments: ["no", "1.10", "007", "1e3", "2024-01-01", "12:30"]) func keepsTextAsWritten(text: String) throws {
        #expect(try read(text, as: .text) == text)
    }

    @Test(arguments: [
        ("500ms", 500), ("2s", 2000), ("1h30m", 5_400_000), ("1h 30m", 5_400_000), ("1.5m", 90_000),
        ("30d", 2_592_000_000),
    ])
    func readsDurations(text: String, milliseconds: Int) throws {
        #expect(try read(text, as: .duration) == .milliseconds(milliseconds))
    }

    @Test(arguments: ["0s", "-1s", "5x", "s", "1h30", "99999999999999999999999d", "''"])
    func refusesWhatIsNoDuration(text: String) {
        #expect(problems { try read(text, as: .duration) }.count == 1)
    }

    @Test func readsScalarsFromQuotesAndVariables() throws {
        #expect(try read("'${N}'", as: .integer(in: 1...9), environment: ["N": "7"]) == 7)
        #expect(try read("Off", as: .bool) == false)
        #expect(try read("Area", as: .choice(Style.self)) == .area)
        #expect(try read("a", as: .list(of: .text, orOne: true)) == ["a"])
    }

    @Test func namesTheRangeOfAnInteger() {
        #expect(
            problems { try read("10", as: .integer(in: 1...9)) } == [
                #"1:6: key: "10" is not valid: expected a whole number from 1 to 9"#
            ])
    }

    @Test(arguments: ["nan", "inf", "1e999", "0x10", "'1,5'"]) func refusesWhatIsNoFiniteDecimal(text: String) {
        #expect(problems { try read(text, as: .number) }.count == 1)
    }

    @Test(arguments: [("./a.csv", "/etc/wall/a.csv"), ("/a.csv", "/a.csv"), ("~/a.csv", "/home/me/a.csv")])
    func resolvesPaths(written: String, path: String) throws {
        #expect(try read(written, as: .path, environment: ["HOME": "/home/me"]) == path)
    }

    @Test(arguments: ["http://[::1]:80/a", "https://bücher.example/ä", "http://my_host/q?x={a='b'}|c"])
    func acceptsAddresses(url: String) throws {
        #expect(try read(url, as: .url) == url)
    }

    @Test(arguments: ["example.com", "ftp://example.com", "http://", "http://a:99999", "http://a/b c"])
    func refusesAddresses(url: String) {
        #expect(problems { try read(url, as: .url) }.count == 1)
    }

    @Test func typesJSONOnlyWhereJSONWould() throws {
        let value = try read("{b: [1, 2.5, true, ~, '3', no, 007], a: $$x}", as: .json)
        #expect(value.text == #"{"b":[1,2.5,true,null,"3","no","007"],"a":"$x"}"#)
    }
}
