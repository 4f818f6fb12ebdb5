import Testing
import VitrineJSON

@Suite struct GrafanaQueryTests {
    static let noon = time("2026-03-20T12:00Z") / 1000
    static let variables = #"""
        {"name": "one", "type": "custom", "query": "a.b, c"},
        {"name": "many", "type": "custom", "query": "a.b,c|d,e", "multi": true, "current": {"value": ["a.b", "c|d"]}},
        {"name": "all", "type": "custom", "query": "x,y", "includeAll": true},
        {"name": "any", "type": "custom", "query": "x,y", "includeAll": true, "allValue": ".+\\\\.x"},
        {"name": "step", "type": "interval", "query": "1m,5m", "auto": true, "auto_count": 10, "current": {"value": "$__auto_interval_step"}},
        {"name": "sum", "type": "constant", "query": "1 + 2"}
        """#

    @Test(arguments: [
        (#"{a="$one"}"#, #"{a="a.b"}"#), (#"{a=~"${one}.*"}"#, #"{a=~"a.b.*"}"#), (#"{a="[[one]]x"}"#, #"{a="a.bx"}"#),
        (#"{a=~"$many"}"#, #"{a=~"(a\\.b|c\\|d)"}"#), (#"{a=~"${many:pipe}"}"#, #"{a=~"a.b|c|d"}"#),
        (#"{a="${many:csv}"}"#, #"{a="a.b,c|d"}"#), (#"{a="${many:text}"}"#, #"{a="a.b + c|d"}"#),
        (#"{a=~"$all"}"#, #"{a=~"(x|y)"}"#), (#"{a=~"$any"}"#, #"{a=~".+\\.x"}"#), ("x[$step] * $sum", "x[5m] * 1 + 2"),
        (#"f("$1", "$$", "${SECRET}", "$(one)")"#, #"f("$1", "$$", "${SECRET}", "$(one)")"#),
        ("${__range_s}s $__interval $__rate_interval", "3600s 15s 60s"),
    ])
    func variablesAreWrittenAsGrafanaDoes(written: String, sent: String) throws {
        #expect(try Played("timeseries", targets(written), variables: Self.variables).queries == [sent])
    }

    @Test(arguments: [
        ("", #""intervalFactor": 2"#, "30", "30s 60s"), ("", #""interval": "1m""#, "60", "60s 240s"),
        (#""interval": ">2m","#, #""range": true"#, "120", "120s 135s"),
        (#""maxDataPoints": 10,"#, #""step": 4"#, "300", "300s 315s"),
        (#""interval": "$step","#, #""range": true"#, "300", "300s 315s"),
    ])
    func stepsAreGrafanas(panel: String, target: String, step: String, query: String) throws {
        let played = try Played(
            "timeseries", panel + targets("$__interval $__rate_interval", keys: target), variables: Self.variables)
        #expect(played.asked.map { [$0["step"], $0["query"]] } == [[step, query]])
    }

    @Test func aPanelHasATimeOfItsOwnAndSaysSo() throws {
        let played = try Played("timeseries", #""timeFrom": "2h", "timeShift": "1d", \#(targets("q"))"#)
        #expect(played.asked.map { [$0["start"], $0["end"]] } == [["\(Self.noon - 93_600)", "\(Self.noon - 86_400)"]])
        #expect(played["remark"] == "Last 2 hours, 1d earlier")
        #expect(try Played("singlestat", #""timeFrom": "10s", \#(targets("q"))"#)["data.value"] == 1)
    }

    @Test func aHiddenQueryIsNotSent() throws {
        #expect(
            try Played("timeseries", #""targets": [{"expr": "a", "hide": true}, {"expr": "b"}, {"refId": "C"}]"#)
                .queries == ["b"])
    }

    @Test(arguments: [
        ("cpu", "", [#"{pod="a"}"#, #"{pod="b"}"#]), ("cpu", "__auto", ["a", "b"]),
        ("cpu", "{{ pod }}:{{no}} $one", ["a: a.b", "b: a.b"]),
        ("info", "__auto", [#"info{port="9100", version="1.10"}"#]), ("counter", "", ["counter"]),
    ])
    func seriesAreNamedAsInGrafana(query: String, legend: String, names: [String]) throws {
        let played = try Played(
            "timeseries", targets(query, keys: #""legendFormat": "\#(legend)""#), variables: Self.variables)
        #expect(played["data.series"] == .array(names.map(JSON.string)))
    }

    @Test(arguments: [
        (#""query": "label_values(up{a=\"1,2\"}, host)""#, "web-10.x"),
        (#""query": {"query": "label_values(host)"}, "sort": 1"#, "db"),
        (#""query": "label_values(host)", "sort": 3, "regex": "/web-(\\d+)/""#, "2"),
        (#""query": "label_values(host)", "sort": 8, "regex": "web.*""#, "web-10.x"),
        (#""query": "label_values(host)", "current": {"value": "web-2.x"}"#, "web-2.x"),
        (#""query": "label_values(host)", "current": {"value": "gone"}"#, "web-10.x"),
        (#""query": "label_values(host)", "regex": "eb""#, ""),
        (#""query": "query_result(info)", "regex": "/version=\"([^\"]+)\"} 1.0 0/""#, "1.10"),
    ])
    func aQueryVariableChoosesAsGrafanaDoes(keys: String, value: String) throws {
        let played = try Played(
            "stat", targets(#"q{h="$host"}"#), variables: #"{"name": "host", "type": "query", \#(keys)}"#)
        #expect(played.queries.last == #"q{h="\#(value)"}"#)
    }

    @Test func aVariableThatNamesItselfOffersAll() throws {
        let variable =
            #"{"name": "a", "query": "label_values(up{a=~\"$a\"}, a)", "includeAll": true, "allValue": ".+"}"#
        let played = try Played("stat", targets(#"q{a=~"$a"}"#), variables: variable)
        #expect(played.asked.compactMap { $0["match[]"] } == [#"up{a=~".+"}"#] && played.queries == [#"q{a=~".+"}"#])
    }

    @Test func aVariableFollowsThoseThatItNamesAcrossTheRange() throws {
        let chain =
            #"{"name": "b", "query": "label_values(up{a=\"$a\"}, b)"}, {"name": "a", "query": "label_values(a)"}"#
        let played = try Played("stat", targets(#"q{b="$b"}"#), variables: chain)
        #expect(
            played.asked[1] == ["match[]": #"up{a="web-10.x"}"#, "start": "\(Self.noon - 3600)", "end": "\(Self.noon)"])
    }

    @Test(arguments: [
        (#""thanos""#, "thanos"), (#"{"type": "prometheus", "uid": "other"}"#, "test"), (#""$ds""#, "thanos"),
        (#""http://elsewhere""#, "test"), ("null", "test"),
    ])
    func aPanelAsksOnlyServersThatTheConfigurationNames(reference: String, host: String) throws {
        let variable = #"{"name": "ds", "type": "datasource", "query": "prometheus", "current": {"value": "thanos"}}"#
        let settings =
            "prometheus: {url: 'http://test', token: '${SECRET}'}, datasources: {thanos: {url: 'http://thanos'}}"
        let played = try Played(
            "stat", #""datasource": \#(reference), \#(targets("q"))"#, variables: variable, settings: settings)
        #expect(
            played.test.web.sent.map { [$0.url.hasPrefix("http://\(host)/"), $0.authorization == nil] } == [
                [true, host == "thanos"]
            ])
    }
}
