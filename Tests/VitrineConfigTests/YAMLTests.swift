import FoundationEssentials
import Testing
import VitrineConfig

struct YAMLTests {
    @Test func mergesAnchorsWithOwnKeysFirst() throws {
        let yaml = """
            x-slow: &slow {type: file, every: 1h, path: /slow}
            x-fast: &fast {every: 1s, unused: "${UNSET}"}
            sources:
              a: {path: /a, <<: [*slow, {every: 2s}]}
              b: *slow
            """
        let hour = Duration.seconds(3600)
        #expect(
            try decode(yaml, Wall.init).sources.map(\.value) == [
                .file(path: "/a", every: hour), .file(path: "/slow", every: hour),
            ])
    }

    @Test func reportsAFaultyAnchorOnce() {
        let yaml = "x-a: &a {type: file, path: a, every: 1}\nsources: {a: *a, b: *a}"
        #expect(problems { try decode(yaml, Wall.init) }.count == 1)
    }

    @Test func boundsExpansion() {
        let yaml = "x-0: &a0 x\n" + (1...40).map { "x-\($0): &a\($0) [*a\($0 - 1), *a\($0 - 1)]\n" }.joined()
        #expect(
            problems { try decode(yaml, Wall.init) } == ["17:19: aliases expand to more than 200000 values; use fewer"])
    }

    @Test func boundsDepthThroughAliasesToo() {
        func nested(_ depth: Int, _ core: String = "") -> String {
            String(repeating: "[", count: depth) + core + String(repeating: "]", count: depth)
        }
        #expect(problems { try read(nested(127), as: .json) } == [])
        #expect(problems { try read(nested(5000), as: .json) } == ["1:133: nested deeper than 128 levels"])
        #expect(
            problems { try read("[&a \(nested(99)), \(nested(99, "*a"))]", as: .json) }.first?.hasSuffix("128 levels")
                == true)
    }

    @Test(arguments: [
        ("a:\n\tb: 1", "2:1: YAML does not allow a tab here"),
        ("a: 1\nwarning: > 80", "2:12: a value that starts with > or | needs quotes"),
        ("```yaml\ntitle: a\n```", "1:1: remove the ``` lines"),
        ("title:\u{A0}a\nb: 1", "1:1: replace the no-break spaces"),
        ("unit: %", "1:7: a value that starts with one of"),
        ("title: Ops: EU", "1:11: unexpected colon"),
        ("title: \"Ops\nb: 1", "1:8: this quote is never closed"),
        ("a: {url: ${URL}}", "1:11: inside { } or [ ], put quotes around"),
        (#"path: "C:\data""#, "1:10: inside double quotes a backslash"),
        ("a:\n    b: 1\n  c: 2", "3:3: this line's indentation does not fit"),
        ("a: 1\ntitle:Ops\nb: 2", "2:1: expected \"key: value\""),
        ("a: 1\r\nb: \u{1}", "2:4: remove the invisible control character"),
        ("title: a\n---\ntitle: b", "3:1: a second document starts here"),
        ("x-a: &a [*a]", "1:10: this alias names no complete anchor"),
        ("{title: Hello, world}", "1:16: unknown key without a value"),
        ("- a", "1:1: the file: expected keys and values, found a list"),
    ])
    func explainsCommonMistakes(yaml: String, start: String) {
        #expect(problems { try decode(yaml, Wall.init) }.map { String($0.prefix(start.count)) } == [start])
    }

    @Test func readsAFileAsNotepadSavesIt() throws {
        let url = URL.temporaryDirectory.appending(path: "\(UUID()).yaml")
        defer { try? FileManager.default.removeItem(at: url) }
        try Data([0xFF, 0xFE] + "title: Büro\r\n".utf16.flatMap { [UInt8($0), 0] }).write(to: url)
        let file = try ConfigFile(path: url.path)
        #expect(try file.decode(environment: [:], Wall.init).value.title == "Büro")
        #expect(file.directory == URL.temporaryDirectory.path)
    }

    @Test func saysWhyAFileCannotBeRead() {
        #expect(problems { try ConfigFile(path: "/") } == ["/:1:1: cannot read the file: Is a directory"])
    }
}
