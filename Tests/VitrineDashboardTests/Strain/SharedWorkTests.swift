import Testing
import VitrineJSON
import VitrineTesting

/// What viewers can make the server do.
@Suite struct SharedWorkTests {
    let test: TestWall

    init() throws {
        test = try TestWall(
            """
            boards:
              - {id: big, widgets: [{id: t, type: table, page-size: 1}, {id: l, type: lookup}]}
              - {id: other, widgets: [{id: n, type: number}]}
            """)
        test.push(Self.rows(300), to: "t")
    }

    static func rows(_ count: Int) -> JSONObject {
        ["rows": .array((0..<count).map { ["id": .integer($0), "name": .string("order \($0)")] })]
    }

    func total(for viewer: HeadlessClient) throws -> JSON? { try viewer.output("page", of: "table")["total"] }

    @Test(arguments: [true, false])
    func viewersWhoAskTheSameShareOneJob(atOnce: Bool) throws {
        test.viewerWorkers.isHeld = atOnce
        let viewers = (0..<12).map { _ in test.open() }
        for (index, viewer) in viewers.enumerated() {
            try viewer.send("filter", index.isMultiple(of: 2) ? "order 29" : " 29  ORDER", to: "table")
        }
        test.viewerWorkers.isHeld = false
        try viewers[0].send("showPage", 2, to: "table")
        #expect(try viewers.map(total).allSatisfy { $0 == 13 })
        #expect(test.viewerWorkers.jobCount == 1)
    }

    @Test func aNewTableIsFilteredAnew() throws {
        let viewer = test.open()
        try viewer.send("filter", "order 29", to: "table")
        test.push(Self.rows(400), to: "t")
        #expect(try total(for: viewer) == 14)
    }

    @Test func workThatNobodyWaitsForIsDropped() throws {
        test.viewerWorkers.isHeld = true
        let (restless, patient) = (test.open(), test.open())
        for number in 0..<40 {
            try restless.send("filter", .string("\(number)"), to: "table")
            try restless.navigate(to: "/boards/other")
            try restless.navigate(to: "/boards/big")
        }
        restless.close()
        try patient.send("filter", "order 299", to: "table")
        test.viewerWorkers.isHeld = false
        test.wait(.zero)
        #expect(try total(for: patient) == 1)
        #expect(test.viewerWorkers.jobCount == 2)
    }

    @Test func readingsDoNotWaitForViewers() throws {
        test.viewerWorkers.isHeld = true
        let viewer = test.open()
        try viewer.send("filter", "order", to: "table")
        test.push(Self.rows(5000), to: "t")
        #expect(try viewer.output("state", of: "table")["data"]?["rows"] == 5000)
    }

    @Test func aLookupSearchesNothingWhenItIsAsked() throws {
        test.push(Self.rows(5000), to: "l")
        let (viewer, jobs) = (test.open(), test.readingWorkers.jobCount)
        try viewer.send("find", "4999", to: "lookup")
        #expect(try viewer.output("found", of: "lookup") == "order 4999")
        #expect((test.readingWorkers.jobCount, test.viewerWorkers.jobCount) == (jobs, 0))
    }

    @Test func aRowOfALargeTableIsFoundOffTheLoop() throws {
        test.push(Self.rows(10_001), to: "t")
        let viewer = test.open("/boards/big/t?row=10000")
        #expect(try viewer.output("title", of: "record") == "order 10000")
        #expect(test.viewerWorkers.jobCount == 1)
    }

    @Test func retryFetchesOnlyWhatHasFailedOrIsStale() throws {
        let source = { (path: String) in "{name: \(path), type: http, url: 'http://test/\(path)', every: 24h}" }
        test.web.replies["http://test/good"] = ["up": true]
        try test.configure(
            "boards: [{id: a, widgets: [{id: s, type: status, stale-after: 1h, checks: [\(source("good")), \(source("bad"))]}]}]"
        )
        let viewer = test.open()
        func requests(to path: String) -> Int { test.web.requests.count { $0.hasSuffix(path) } }
        try viewer.send("retry", to: "status")
        test.wait(.seconds(3))
        #expect((requests(to: "good"), requests(to: "bad")) == (1, 2))
        test.wait(.seconds(3600))
        try viewer.send("retry", to: "status")
        #expect(requests(to: "good") == 2)
    }

    @Test func manyChecksAreCombinedAFewTimesARoundAndNotOnceForEach() throws {
        let urls = (0..<200).map { "http://test/\($0)" }
        for url in urls { test.web.replies[url] = 1 }
        test.web.delay = .milliseconds(50)
        let checks = urls.map { "{name: '\($0)', type: check, url: '\($0)'}" }.joined(separator: ", ")
        try test.configure("boards: [{id: a, widgets: [{id: s, type: status, checks: [\(checks)]}]}]")
        let widget = try #require(test.wall.widget("s"))
        var states = 0
        _ = widget.states.skip(1).subscribe(onNext: { _ in states += 1 })
        #expect(test.web.requests.count == 16)
        test.wait(.seconds(1))
        #expect(widget.report["checks"]?.each("level") == urls.map { _ in "ok" })
        #expect((1...4).contains(states))
    }

    @Test func aDisplayHearsNothingOfTheOthers() throws {
        let test = try TestWall.forKiosks()
        _ = try test.pair("One")
        test.wait(.seconds(1))
        var changes = 0
        _ = test.app.displays.follow(try #require(test.app.displays.all.first).id).subscribe(onNext: { _ in changes += 1
        })
        _ = try test.pair("Two")
        try test.tell("Two", ["action": "pause"])
        #expect(changes == 1)
        try test.tell("One", ["action": "pause"])
        #expect(changes == 2)
    }
}
