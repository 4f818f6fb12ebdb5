import Testing
import VitrineJSON
import VitrineSupport

/// What people are sent, and that users' text stays text in it.
@Suite struct MessageTests {
    static let hostile = "<!channel> @here [x](http://e) & \r\nBcc: eve@example.com\u{202E}"

    func wall(_ notifier: String, _ widget: String = "type: status") throws -> TestWall {
        let test = try TestWall(
            """
            {timezone: Asia/Tokyo, server: {public-url: "https://example.com/wall/"}, notifiers: {n: {\(notifier)}},
             boards: [{id: main, widgets: [{id: a, title: Shop, notify: n, \(widget)}]}]}
            """)
        test.web.respond = { _ in "ok" }
        return test
    }

    func fail(_ names: [String], on test: TestWall) {
        test.push(["checks": .array(names.map { ["name": .string($0), "up": false, "detail": .string($0)] })], to: "a")
        test.wait(.seconds(10))
    }

    func lastBody(_ test: TestWall) throws -> JSON { try JSON(parsing: test.web.sent.last?.body ?? []) }

    @Test func ntfyGetsWhatFailedItsValueSinceWhenAndTheBoard() throws {
        let test = try wall(
            "type: ntfy, url: 'http://push/base/ops?auth=x'", "type: number, critical: '> 90', unit: percent")
        test.push(["value": 96.5], to: "a")
        test.wait(.seconds(125))
        #expect(test.web.requests == ["http://push/base/?auth=x"])
        #expect(
            try lastBody(test) == [
                "topic": "ops", "title": "Shop is critical: 96.5%", "message": "Since 2025-06-16 00:06 Asia/Tokyo.",
                "priority": 4, "tags": ["rotating_light"], "click": "https://example.com/wall/boards/main",
            ])
        test.push(["value": 1], to: "a")
        test.wait(.seconds(10))
        #expect(try lastBody(test)["title"] == "Shop has recovered after 2m5s")
        #expect(try lastBody(test)["message"]?.string?.hasPrefix("It was critical: 96.5%.") == true)
    }

    @Test(
        arguments: [
            ("unit: percentunit", 0.935, "93.5%"), ("unit: bytes", 1_234_567, "1,234,567 bytes"),
            ("prefix: '£'", 12.5, "£12.5"), ("decimals: 0", 1.0 / 3000, "0.0003333"),
        ] as [(String, Double, String)])
    func aFigureIsWrittenWithItsUnit(keys: String, value: Double, text: String) throws {
        let test = try wall("type: ntfy, url: 'http://push/ops'", "type: number, critical: '> 0', \(keys)")
        test.push(["value": .number(value)], to: "a")
        test.wait(.seconds(5))
        #expect(try lastBody(test)["title"] == .string("Shop is critical: \(text)"))
    }

    @Test(arguments: [1, 300])
    func slackGetsNoMentionAndNoMoreThanDiscordTakes(count: Int) throws {
        let test = try wall("type: slack, url: 'http://chat/hook'")
        fail((0..<count).map { "\($0)" + String(repeating: Self.hostile, count: 20) }, on: test)
        let text = try #require(try lastBody(test)["text"]?.string)
        #expect(text.utf16.count <= 2000 && text.hasSuffix("https://example.com/wall/boards/main"))
        #expect(text.contains("&lt;!channel&gt;") && (count == 1 || text.contains(" more.")))
        for mark in ["<", "@here", "](", "\r", "\u{202E}"] { #expect(!text.containsBytes(of: mark)) }
    }

    @Test(arguments: [1, 300])
    func ntfyGetsNoMoreThanItTakes(count: Int) throws {
        let test = try wall("type: ntfy, url: 'http://push/ops'")
        fail((0..<count).map { "\($0)" + String(repeating: "\"", count: count == 1 ? 3000 : 400) }, on: test)
        #expect(try lastBody(test)["message"]?.string.map { $0.utf8.count < 4096 } == true)
        #expect(try lastBody(test).bytes.count < 8192)
    }

    @Test(arguments: ["db", hostile, "=?UTF-8?B?QmNj?=", String(repeating: "é", count: 500)])
    func aMailHasOnlyItsOwnHeadersAndShortLines(name: String) throws {
        let test = try wall(
            "type: email, url: 'smtp://mail', from: 'The Wall <wall@example.com>', to: [a@example.com, 'Zoë <z@example.com>']"
        )
        fail([name], on: test)
        let mail = try #require(test.web.mails.first)
        let lines = String(decoding: mail.message, as: UTF8.self).split(
            separator: "\r\n", omittingEmptySubsequences: false)
        let names = lines.prefix { !$0.isEmpty }.filter { !$0.hasPrefix(" ") }.map { $0.prefix { $0 != ":" } }
        #expect(
            names == [
                "Date", "From", "To", "Subject", "Message-ID", "Auto-Submitted", "MIME-Version", "Content-Type",
                "Content-Transfer-Encoding",
            ])
        #expect(lines.allSatisfy { $0.utf8.count <= 998 && $0.utf8.allSatisfy { (0x20..<0x7F).contains($0) } })
        #expect([mail.from] + mail.to == ["wall@example.com", "a@example.com", "z@example.com"])
    }

    @Test(arguments: [
        ("type: ntfy, url: 'https://ntfy.sh/'", "end in a topic"), ("type: discord", "slack"),
        ("type: email, url: 'smtp://h', from: a@b, to: 'a@b, c@d'", "write several as a list"),
        ("type: email, url: 'http://h', from: a@b, to: a@b", "smtp:// or smtps://"),
        ("type: command, command: 'send it'", "no shell splits it up"),
    ])
    func aWrongNotifierGetsOneClearError(keys: String, advice: String) {
        let found = problems(in: "{notifiers: {n: {\(keys)}}, boards: []}")
        #expect(found.count == 1 && found[0].contains(advice), "\(found)")
    }
}
