import Testing
import VitrineClient
import VitrineJSON
import VitrineTesting

/// Programs, jq and a real Prometheus get such values in `test_variables.py`.
@Suite struct EscapingTests {
    static let odd = #"a "b" \ {c}.d 東京$__range&'"#

    /// The widget `w` on a board where `$v` has those values.
    private func show(_ widget: String, _ values: [String] = [odd]) throws -> (Fleet, HeadlessClient) {
        let variable = "v: {source: {type: http, url: 'http://test/v'}, all: \(values.count > 1)}"
        let fleet = try Fleet("variables: {\(variable)}, widgets: [{id: w, \(widget)}]") {
            $0.test.web.replies["http://test/v"] = .array(values.map(JSON.string))
        }
        return (fleet, fleet.open())
    }

    private func request(_ keys: String, _ values: [String] = [odd]) throws -> ClientRequest {
        try #require(try show("type: text, source: {type: http, \(keys)}", values).0.test.web.sent.last)
    }

    @Test(arguments: [
        (#"m{l="$v"}"#, [odd], #"m{l="a \"b\" \\ {c}.d 東京\x24__range&'"}"#),
        (#"m{l !~ "x$v"}"#, [#"a.b\"#], #"m{l !~ "xa\\.b\\\\"}"#),
        (#"m{l=~`$v`}"#, ["a.b", "c"], #"m{l=~`(a\.b|c)`}"#),
        (#"m{a="\"", l="$v"}"#, ["\"\u{301}\n"], "m{a=\"\\\"\", l=\"\\\"\u{301}\\n\"}"),
        ("sum by ($v) (m)", ["job", "mode"], "sum by (job,mode) (m)"), ("m > $v # \" $v", ["-1.5"], "m > -1.5 # \" "),
    ])
    func inPromQL(query: String, values: [String], sent: String) throws {
        #expect(try show("type: text, source: {<<: *prom, query: '\(query)'}", values).0.queries == [sent])
    }

    @Test(arguments: [
        (#"<<: *prom, query: 'm{l="$v"}'"#, ["a", "b"], "has 2 values, so match it with =~"),
        ("<<: *prom, query: 'rate($v[1m])'", ["m) or secret(x"], "is no name, number or duration"),
        ("<<: *prom, query: 'm > $v'", ["nan(secret)"], "is no name, number or duration"),
        ("<<: *prom, query: 'm{l=`$v`}'", ["`"], "cannot stand between backticks"),
        ("type: http, url: 'http://$v.test/'", ["evil/"], "cannot be a host"),
        ("type: http, url: 'http://$v/'", ["a@b"], "cannot be a host"),
        ("type: http, url: 'http://test/a/$v/b'", [".."], "would leave the address's path"),
        ("type: http, url: 'http://test/', headers: {X-V: $v}", ["a\r\nX-Admin: 1"], "cannot hold line breaks"),
        ("type: command, command: [ls, $v]", ["--all"], "would be read as an option"),
    ])
    func aValueThatCannotStayOneIsNotSent(source: String, values: [String], cause: String) throws {
        let (fleet, client) = try show("type: text, source: {\(source)}", values)
        #expect(try client.state("w", "health.error").string?.contains(cause) == true)
        #expect(fleet.test.web.requests == ["http://test/v"])
    }

    @Test func inAnAddress() throws {
        #expect(
            try request("url: 'http://test/$v?q=$v'", ["a/b ?", "é,&"]).url
                == "http://test/a%2Fb%20%3F,%C3%A9%2C%26?q=a%2Fb%20%3F,%C3%A9%2C%26")
        #expect(try request("url: 'http://$v/metrics'", ["db-1:9100"]).url == "http://db-1:9100/metrics")
    }

    @Test(arguments: [#"{one: $v, in: ["is $v"]}"#, #"'{"one": $v, "in": ["is $v"]}'"#])
    func inJSON(body: String) throws {
        let sent = { try JSON(parsing: try request("url: 'http://test/', body: \(body)", $0).body ?? []) }
        #expect(try sent([Self.odd]) == ["one": .string(Self.odd), "in": [.string("is " + Self.odd)]])
        #expect(try sent(["a", "\""]) == ["one": ["a", "\""], "in": ["is a,\""]])
    }

    @Test(arguments: [
        ("application/x-www-form-urlencoded", "v=%3Ca%26b"), ("text/xml", "v=&#60;a&#38;b"), ("text/plain", "v=<a&b"),
    ])
    func inOtherBodies(type: String, sent: String) throws {
        #expect(
            try request("url: 'http://test/', body: v=$v, headers: {Content-Type: \(type)}", ["<a&b"]).body
                == Array(sent.utf8))
    }

    @Test func inMarkdownAndItsLinks() throws {
        let value = "*a* [b](http://evil)"
        let nodes = try show("type: text, text: '$v [log](http://test/?q=$v)'", [value]).1.state("w", "data.nodes")
        let parts = nodes[0]?["children"]?.array ?? []
        #expect(parts.compactMap(\.string).joined() == value + " ")
        #expect(parts.compactMap { $0["href"] } == ["http://test/?q=%2Aa%2A%20%5Bb%5D%28http%3A%2F%2Fevil%29"])
    }
}
