import Testing

@Suite struct BoardErrorTests {
    static let listed = "v: {source: {type: http, url: 'http://t/'}}"

    @Test func aCycleIsNamedAtItsFirstVariable() {
        let yaml = """
            sources: {named: {type: http, url: "http://t/$a"}}
            boards:
              - id: main
                variables:
                  a: {source: {type: http, url: "http://t/$b"}}
                  b: {source: named}
            """
        #expect(problems(in: yaml) == ["5:7: the variables depend on each other in a cycle: a -> b -> a"])
    }

    @Test func anUnknownNameInAVariablesSourceIsNamedWhereItStands() {
        let yaml = """
            boards:
              - id: main
                variables:
                  job: {options: [a]}
                  host:
                    source: {type: prometheus, url: "http://t", query: 'up{job="$jbo"}'}
            """
        #expect(
            problems(in: yaml) == [#"6:60: query: unknown variable $jbo (write $$ for a dollar); did you mean "job"?"#])
    }

    @Test(arguments: [("var-w=a", "unknown variable"), ("var-v=b", "not on offer"), ("from=then", "is not a time")])
    func aPlaylistCannotChooseWhatWillNeverBeOffered(query: String, cause: String) {
        let found = problems(
            in:
                "{boards: [{id: main, variables: {v: {options: [a]}}}], playlists: {p: [{route: '/boards/main?\(query)'}]}}"
        )
        #expect(found.count == 1 && found[0].contains(cause), "\(found)")
    }

    @Test(arguments: [
        ("variables: {v: {}}", "a variable needs one of"), ("variables: {1v: {constant: a}}", "start with neither"),
        ("variables: {v: {options: []}}", "has no options"),
        ("variables: {v: {options: [a], default: b}}", #"unknown option "b""#),
        ("variables: {v: {options: [a, b], default: [a, b]}}", "need \"multiple: true\""),
        ("variables: {v: {options: [a], pattern: '('}}", "expected a regular expression"),
        ("variables: {v: {source: none}}", #"unknown source "none""#),
        ("widgets: [{id: a, type: clock, repeat: v}]", #"unknown variable "v""#),
        ("widgets: [{id: a, type: table, filter: {x: $v}}]", "unknown variable $v"),
        ("widgets: [{id: a, type: table, opens: {board: main, variables: {v: x}}}]", #"unknown variable "v""#),
        ("widgets: [{id: a, type: table, opens: {board: mian}}]", #"did you mean "main"?"#),
        ("widgets: [{id: a, type: table, range: 1h}]", "this board has none"),
        ("widgets: [{id: a, type: chart, range: 1h, history: false}]", "history, which is turned off"),
        ("widgets: [{id: a, type: table, source: {type: http, url: 'http://$v/'}}]", "needs a valid host"),
        (
            "widgets: [{id: a, type: chart, source: {type: prometheus, url: 'http://t', query: q, step: 1m}}]",
            "needs a \"range\""
        ),
        ("widgets: [{id: a, type: clock, size: 5x1}]", "from 1x1 to 4x4"),
        ("range: {from: now, to: now-1d}", "ends before it starts"),
        (
            "range: {from: now-1d/d, to: now-1d/d}, widgets: [{id: a, type: number, takeover: true}]",
            "a range that is past"
        ),
        ("variables: {v: {options: [a], all: true, all-pattern: '('}}", "expected a regular expression"),
        ("columns: 25", "from 1 to 24"), ("range: {from: today}", "is not a time such as"),
        ("columns: 6, widgets: [{id: a, type: clock, size: 2x1, at: [5, 0]}]", "would take columns 5 to 6"),
        (
            "widgets: [{id: a, type: chart, at: [0, 0]}, {id: b, type: clock, at: [1, 0]}]",
            #""b" overlaps "a", at line 1"#
        ),
        (
            "widgets: [{id: a, type: clock}], sections: [{title: S, widgets: [{id: a, type: clock}]}]",
            "duplicate widget id"
        ),
    ])
    func aBoardIsRefused(keys: String, cause: String) {
        let found = problems(in: "boards: [{id: main, \(keys)}]")
        #expect(found.count == 1 && found[0].contains(cause), "\(found)")
    }

    @Test(arguments: [
        ("type: file, path: $v.csv", "only those in this file may choose this"),
        ("type: command, command: [$v]", "only those in this file"),
        ("type: command, command: [env, $v]", "only those in this file"),
        ("type: command, command: [sh, $v]", "only those in this file"),
        ("type: command, command: [python3.11, -c, 'print($v)']", "could be run as code"),
        ("type: command, command: [python3, -W, ignore, -c, 'print($v)']", "could be run as code"),
        ("type: command, command: [awk, -F, ., 'BEGIN{print \"$v\"}']", "could be run as code"),
        ("type: command, command: [sed, 's/a/$v/', log]", "could be run as code"),
        ("type: command, command: [sh, args.sh, -c, $v]", "only those in this file"),
        ("type: command, command: [timeout, '5', $v]", "only those in this file"),
        ("type: command, command: [ssh, host, sh, -c, 'echo $v']", "could be run as code"),
        ("type: command, command: [ls], directory: $v", "cannot be used in this key"),
        ("type: http, url: $v", "only those in this file"),
        ("type: http, url: 'http://t/', token: $v", "cannot be used in this key"),
        ("type: http, url: 'http://t/$v', node: a", "pinned to a node"),
        ("type: prometheus, url: 'http://t', query: 'up{a=\"$V\"}'", #"did you mean "v"?"#),
    ])
    func aValueFromASourceCannotStandEverywhere(source: String, cause: String) {
        let found = problems(
            in: "boards: [{id: main, variables: {\(Self.listed)}, widgets: [{id: a, type: text, source: {\(source)}}]}]"
        )
        #expect(found.count == 1 && found[0].contains(cause), "\(found)")
    }
}
