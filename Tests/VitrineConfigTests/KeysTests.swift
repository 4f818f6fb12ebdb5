import Testing
import VitrineConfig
import VitrineSupport

struct KeysTests {
    @Test func readsSectionsVariantsAndShortForms() throws {
        let yaml = """
            sources:
              sales: {type: file, path: sales.csv, every: 1m}
            widgets:
              - {id: a, source: sales}
              - {id: b, source: {type: http, url: "http://localhost/"}}
            """
        let wall = try decode(yaml, Wall.init)
        #expect(wall.sources.map(\.value) == [.file(path: "/etc/wall/sales.csv", every: .seconds(60))])
        #expect(
            wall.widgets.map(\.source) == [
                .named(Located("sales")), .http(url: "http://localhost/", token: nil, every: nil),
            ])
    }

    @Test func reportsEveryProblemOnceInTheFilesOrder() {
        let yaml = """
            titel: Ops
            sources:
              queue: {type: http, ulr: "http://localhost/", every: 30}
              sales: {type: flie, path: sales.csv}
              news: {type: http}
              misc: {tpye: http, url: "http://localhost/"}
            widgets:
              - {id: a, source: qeueu}
              - {id: a, source: sales, colour: red}
              - {id: "b c"}
              - {id: "b c", id: d}
            """
        let badName = #"id: "b c" is not valid: use up to 64 of A-Z, a-z, 0-9, _, . and -, not starting with . or -"#
        #expect(
            problems { try decode(yaml, Wall.init) } == [
                #"1:1: unknown key "titel"; did you mean "title"?"#,
                #"3:23: unknown key "ulr"; did you mean "url"?"#,
                #"3:56: every: "30" is not valid: add a unit (ms, s, m, h or d), as in 30s"#,
                #"4:17: type: "flie" is not valid: did you mean "file"?"#,
                #"5:9: the key "url" is missing. The address."#,
                #"6:10: unknown key "tpye"; did you mean "type"?"#,
                #"8:21: unknown source "qeueu"; did you mean "queue"?"#,
                #"9:10: duplicate widget id "a"; it is already used at line 8"#,
                #"9:28: unknown key "colour"; the keys here are id, source"#,
                "10:10: \(badName)",
                "11:10: \(badName)",
                #"11:17: duplicate key "id"; it is already set at line 11"#,
            ])
    }

    @Test func rejectsAKeyOnlyIfItWasReadable() {
        func check(_ yaml: String) -> [String] {
            problems {
                try decode(yaml) { keys in
                    if keys.required("max", .number, "The top.") <= 0 { keys.reject("max", "it must be above 0") }
                }
            }
        }
        #expect(check("max: -1") == ["1:6: max: it must be above 0"])
        #expect(check("max: ten") == [#"1:6: max: "ten" is not valid: expected a number such as 1500 or 0.5"#])
        #expect(check("") == [#"1:1: the key "max" is missing. The top."#])
    }

    @Test(arguments: ["title:", "title: ~", "title: ${TITLE:-}", "# nothing"])
    func takesABlankKeyAsLeftOut(yaml: String) throws {
        #expect(try decode(yaml, Wall.init).title == nil)
    }

    @Test func fingerprintsContentsAndNotLayout() throws {
        func fingerprint(_ yaml: String, _ value: String) throws -> some Equatable {
            try decode(yaml, environment: ["A": value]) { keys in
                _ = Wall(keys)
                return keys.fingerprint
            }
        }
        #expect(try fingerprint("title: ${A}", "1") == fingerprint("\n{title: '1'}", "2"))
        #expect(try fingerprint("title: ${A}", "1") != fingerprint("title: ${A}", "2"))
    }

    @Test(arguments: [
        ("staleAfter", "stale-after"), ("desc", "description"), ("ID", "id"), ("x", nil), ("colour", nil),
    ])
    func suggestsOnlyNearMisses(typed: String, meant: String?) {
        #expect(Suggestion.nearest(to: typed, among: ["id", "y", "stale-after", "description"]) == meant)
    }
}
