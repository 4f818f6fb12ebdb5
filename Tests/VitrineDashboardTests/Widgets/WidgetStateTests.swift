import Testing
import VitrineJSON

@Suite struct WidgetStateTests {
    static let url = "http://test/stats"

    func wall(_ options: String = "", reply: JSON? = ["value": 7]) throws -> TestWall {
        try TestWall(
            widgets: "{id: a, type: number, source: {type: http, url: '\(Self.url)', every: 10s}, \(options)}",
            replies: reply.map { [Self.url: $0] } ?? [:])
    }

    @Test func itLoadsAndThenShowsTheValue() throws {
        let test = try wall("history: false")
        test.web.delay = .seconds(1)
        let client = test.open()
        #expect(try client.state("a", "phase") == "loading")
        #expect(try client.state("a", "health.level") == "unknown")
        test.wait(.seconds(1))
        #expect(try client.state("a", "health") == ["level": "ok", "stale": false, "error": nil])
    }

    @Test func aFailureKeepsTheLastValueWithItsAgeAndCause() throws {
        let test = try wall()
        let client = test.open()
        test.web.replies = [:]
        test.wait(.seconds(10))
        #expect(try client.state("a", "data.value") == 7)
        #expect(try client.state("a", "updatedAt").int == TestWall.startTime)
        #expect(try client.state("a", "health.level") == "unknown")
        #expect(try client.state("a", "health.error") == "Could not reach test: connection refused.")
    }

    @Test func retryFetchesAgain() throws {
        let test = try wall(reply: nil)
        let client = test.open()
        #expect(try client.state("a", "phase") == "failed")
        test.web.replies[Self.url] = ["value": 9]
        try client.send("retry", to: "widget:a")
        test.wait(.seconds(2))
        #expect(try client.state("a", "data.value") == 9)
    }

    @Test func aWrongPathSaysWhichKeysExist() throws {
        let test = try wall("value: cpu.percnet", reply: ["cpu": ["percent": 1, "cores": 2]])
        #expect(try test.open().state("a", "health.error").string?.contains("percent") == true)
    }

    @Test func aSourceIsPolledOnlyWhileSomeoneLooks() throws {
        let test = try wall("history: false")
        test.wait(.seconds(60))
        #expect(test.web.requests.isEmpty)
        let clients = (0..<20).map { _ in test.open() }
        #expect(test.web.requests.count == 1)
        for client in clients { client.disconnect() }
        test.wait(.seconds(50))
        #expect(test.web.requests.count == 1)
    }

    @Test(arguments: ["", "history: false, critical: '> 9'"])
    func historyOrAThresholdKeepsItPolling(options: String) throws {
        let test = try wall(options)
        test.wait(.seconds(35))
        #expect(test.web.requests.count == 4)
    }

    @Test func aValueGoesStaleAndARepeatRefreshesIt() throws {
        let test = try TestWall(widgets: "{id: a, type: number, stale-after: 1m}")
        test.push(["value": 1], to: "a")
        let client = test.open()
        test.wait(.milliseconds(59_999))
        #expect(try client.state("a", "health.stale") == false)
        test.wait(.milliseconds(1))
        #expect(try client.state("a", "health") == ["level": "unknown", "stale": true, "error": nil])
        test.push(["value": 1], to: "a")
        #expect(try client.state("a", "health.level") == "ok")
    }

    @Test(
        arguments: [
            ("warning: '> 80'", 80, "ok"), ("warning: '> 80'", "80.5", "warning"), ("warning: 80", 80, "warning"),
            ("warning: '> 80%', critical: '>= 95'", 95, "critical"), ("critical: ['< 5', '> 9']", 4, "critical"),
            ("critical: '!= ok'", "OK", "ok"), ("critical: '!= ok'", "down", "critical"),
            ("warning: '== 0'", 0, "warning"),
            ("critical: '> 1'", "many", "unknown"),
        ] as [(String, JSON, JSON)])
    func thresholdsSetTheLevel(options: String, value: JSON, level: JSON) throws {
        let test = try TestWall(widgets: "{id: a, type: number, \(options)}")
        test.push(["value": value], to: "a")
        #expect(try test.open().state("a", "health.level") == level)
    }
}
