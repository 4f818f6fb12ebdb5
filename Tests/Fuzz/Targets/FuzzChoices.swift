import VitrineBoards
import VitrineClient
import VitrineFlow
import VitrineFormats
import VitrineJSON
import VitrineSupport
import VitrineWidgets

@testable import VitrineConfig
@testable import VitrineSources

/// Santiago changes its clocks at midnight, and Apia has skipped a day.
private let zones = ["UTC", "America/Santiago", "Pacific/Apia"].map { Zone.wall(named: $0, environment: [:]) }

/// A board's address, and on the next line some text of the configuration in which `$a` may stand.
func fuzzChoices(_ bytes: [UInt8]) throws -> Bool {
    let lines = bytes.split(separator: 0x0A, maxSplits: 1).map { Array($0).asText }
    guard lines.count == 2, let route = Route(parsing: lines[0]) else { return false }
    let choice = BoardChoice(route)
    try expect(BoardChoice(query: choice.query) == choice, "a choice reads back the same")
    let settled = Destination(Destination(route).route)
    try expect(Destination(settled.route) == settled, "a destination's route leads to it")
    try checkRange(of: choice, shift: route.query["shift"] ?? "")

    var value = VariableValue(choice.values["a"] ?? [])
    (value.isFixed, value.isList) = (false, value.values.count != 1)
    try checkEscaping(of: value)
    try checkTemplate(lines[1], with: value)
    try checkURL(lines[1])
    return true
}

private func checkRange(of choice: BoardChoice, shift: String) throws {
    let now = TestWall.startTime
    for zone in zones {
        guard let given = try? TimeRange(from: choice.from ?? "", to: choice.to ?? "now", in: zone) else { continue }
        for range in [given, given.shifted(by: shift)].compactMap(\.self) {
            try expect(range.length(at: now) >= .seconds(1), "a range lasts at least a second")
            try expect(range.pinned(at: now).bounds(at: now) == range.bounds(at: now), "pinning moves no end")
            try expect(range.title?.isEmpty != true, "a title says something")
        }
    }
}

private func checkEscaping(of value: VariableValue) throws {
    func spelled(_ escaping: Escaping, after before: String) -> String? {
        (try? escaping.spell(value, before)).map { before + $0 }
    }
    if let text = spelled(.json, after: #"["x"#) {
        try expect((try? JSON(parsing: text + #""]"#)) == [.string("x" + value.joined)], "a value stays in its string")
    }
    if let text = spelled(.json, after: "[") {
        try expect((try? JSON(parsing: text + "]"))?.array?.count == 1, "a value is one value in JSON")
    }
    if let text = spelled(.xml, after: "") {
        try expect(!text.utf8.contains(where: "<>\"'".utf8.contains), "a value is no markup")
    }
    if let text = spelled(.url, after: "http://test/a/") {
        let url = WebURL(text + "/b?c")
        try expect(url?.path.utf8.count { $0 == 0x2F } == 3 && url?.query == "c", "a value is one segment of a path")
    }
    if let text = spelled(.url, after: "http://test/?a=") {
        let query = Route(parsing: "/?" + (WebURL(text)?.query ?? ""))?.query
        try expect(query == ["a": value.joined], "a value is one value of a query")
    }
    if let url = spelled(.url, after: "http://").flatMap({ WebURL($0 + "/a/b") }), value.joined != "" {
        try expect(url.path == "/a/b" && url.query == nil && url.credentials == nil, "a value is only a host")
    }
    for quote in ["\"", "'", "`"] {
        for before in ["up{a=", "up{a=~"] {
            guard let text = spelled(.promQL, after: before + quote) else { continue }
            try expect(outsideStrings(text + quote + "}") == before + "}", "a value stays in its string of PromQL")
        }
    }
    if let text = spelled(.promQL, after: "") {
        try expect(!text.utf8.contains(where: "(){}[]\"'`# \n".utf8.contains), "a bare value is no query")
    }
}

/// What PromQL reads as code. A line break ends any string that is not raw.
private func outsideStrings(_ query: String) -> String {
    var (code, rest, open) = ([UInt8](), ArraySlice(query.utf8), UInt8?.none)
    while let byte = rest.popFirst() {
        let isRaw = open == UInt8(ascii: "`")
        if open == nil {
            if "\"'`".utf8.contains(byte) { open = byte } else { code.append(byte) }
        } else if byte == open || byte == 0x0A && !isRaw {
            open = nil
        } else if byte == UInt8(ascii: "\\"), !isRaw {
            rest = rest.dropFirst()
        }
    }
    return code.asText
}

private func checkTemplate(_ text: String, with value: VariableValue) throws {
    let literal = try Substitution(of: text.escapedForConfiguration, environment: [:]).template
    try expect(literal.written == text && literal.names.isEmpty, "escaped text is taken as it is")

    guard var template = try? Substitution(of: text, environment: [:]).template else { return }
    var harmless = value
    harmless.values = value.values.map { _ in "x" }
    for dialect in [SQLDialect.postgres, .mysql, .sqlite] {
        let statements = [value, harmless].map { value in
            template.variables = ["a": value]
            return try? StatementReader.read(template, in: dialect).bound(to: 0...1).text
        }
        try expect(statements[0] == statements[1], "no value enters the text of SQL")
    }
}

private func checkURL(_ text: String) throws {
    let schemes = ["http", "https", "postgres", "mysql", "mqtt"]
    guard let url = WebURL(text, schemes: schemes) else { return }
    let again = WebURL(url.text, schemes: schemes)
    try expect(again?.hasSameOrigin(as: url) == true, "the address that is fetched has the host that was judged")
    try expect(again?.credentials == nil, "an address is written without its password")
    let file = ConfigFile(name: "fuzz.yaml", directory: "/", text: JSON.object(["url": .string(text)]).text)
    if let database = try? file.decode(environment: [:], DatabaseAddress.init).value {
        try expect(database.socket?.hasPrefix("/") != false, "a database's query names no other host")
    }
    _ = try? file.decode(environment: [:], BrokerAddress.init)
}
