import Testing
import VitrineHTTP
import VitrineJSON
import VitrineSources

struct JQTests {
    let real: RealSources

    init() throws {
        real = try RealSources(environment: ["VITRINE_TOKEN": "secret"])
        try real.write(#"{"n": 2, "list": [{"v": 1}, {"v": "é\n"}]}"#, to: "v.json")
    }

    @Test(
        arguments: [
            ("{twice: (.n * 2)}", ["twice": 4]), (".list[].v", [1, "é\n"]), ("empty", []), ("-.n", -2), ("$ENV", [:]),
        ] as [(String, JSON)])
    func aFilterReshapesTheValue(filter: String, value: JSON) throws {
        #expect(try real.fetch("type: file, path: v.json, jq: '\(filter)'") == value)
    }

    @Test(arguments: [
        (".n |", "The jq filter failed: syntax error"), ("--version", "The jq filter failed: "),
        (".n.x", "The jq filter failed: Cannot index number with "),
        ("reduce range(40) as $i (\"x\"; . + .)", "The jq filter needs more than 512 MiB"),
        ("\"x\" * 100000 | repeat(.)", "The jq filter printed more than 16 MiB"),
        ("reduce range(200) as $i (1; [.])", "The jq filter's output cannot be used"),
    ])
    func aFaultyFilterNamesItsCause(filter: String, start: String) throws {
        let error = try real.failure("type: file, path: v.json, jq: '\(filter)'")
        #expect(error.hasPrefix(start), "\(error)")
    }

    @Test func localTimesAreInTheServersZone() throws {
        let tokyo = try RealSources(environment: ["TZ": "Asia/Tokyo"])
        #expect(try tokyo.fetch(#"type: server, jq: '1700000000 | strflocaltime("%H:%M")'"#) == "07:13")
    }

    @Test func anEndlessFilterIsStopped() throws {
        let error = try real.failure("type: server, jq: 'def f: f; f', timeout: 200ms")
        #expect(error == "The jq filter did not finish within 200 ms and was stopped.")
    }

    @Test func aMissingProgramSaysWhatToInstall() throws {
        let bare = try RealSources(environment: ["PATH": real.folder])
        #expect(try bare.failure("type: server, jq: .").hasSuffix("Install jq."))
    }

    @Test func theSampleIsReshapedToo() throws {
        let source = try real.source("type: server, sample: users, jq: length")
        var samples: [Reading] = []
        _ = source.sample?.subscribe(onNext: { samples.append($0) })
        try real.loop.wait { samples.count == 2 }
        #expect(samples == [.none, Reading(value: 10, isSample: true)])
    }

    @Test func aFloodOfEventsEndsOnTheLastWithoutAProcessForEach() throws {
        let events = (1...1000).map { "data: \($0)\n\n" }.joined()
        real.router.fallback { _ -> Response in .eventStream { $0.write(Array(events.utf8)) } }
        let source = try real.source("type: sse, url: 'http://HOST/', jq: '. * 2'")
        _ = source.keepFresh()
        try real.loop.wait { source.reading.value == 2000 }
        #expect(source.figures.fetches < 10)
    }
}
