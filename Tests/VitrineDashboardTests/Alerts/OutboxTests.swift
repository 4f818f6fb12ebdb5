import Testing
import VitrineClient
import VitrineJSON
import VitrineTesting

@testable import VitrineAlerts
@testable import VitrineDashboard
@testable import VitrineScreens

@Suite struct OutboxTests {
    static let both = "alerts: {notify: [hook, phone]}"
    static let number = Pager.number + ", notify: true"
    static let status = "id: a, type: status, notify: true"

    @Test func fiftyThatFailInOneRoundMakeOneMessageAndFiftyCalls() throws {
        let (pager, names) = (try Pager(Self.status, settings: Self.both), (1...50).map { "host-\($0)" })
        for count in 1...50 {
            pager.report(down: Array(names.prefix(count)), among: names)
            pager.test.wait(.milliseconds(600))
        }
        pager.wait(10)
        #expect(pager.hook.count == 50 && pager.phone.map { $0["title"] } == ["Vitrine: 50 critical"])
        #expect(pager.phone[0]["message"]?.string?.split(separator: "\n").count == 50)
        pager.report(down: [], among: names, thenWait: 10)
        #expect(pager.phone.last?["title"] == "Vitrine: 50 resolved" && pager.phone.count == 2)
    }

    @Test func aDeadReceiverIsRetriedWithBackOffInOrderAndHoldsUpNoOther() throws {
        let pager = try Pager(Self.number, settings: Self.both)
        pager.hookReply.status = 503
        pager.push(120, thenWait: 10)
        pager.push(1, thenWait: 190)
        #expect(pager.attempts == [0, 1, 3, 7, 15, 31, 63, 123, 183] && pager.phone.count == 2)
        #expect(pager.status?.waiting == 2 && pager.status?.failure?.contains("503") == true)
        #expect(try pager.test.open().output("tabs", of: "tabs").each("title").last == "Alerts: not sent")
        pager.hookReply.status = 200
        try pager.restart()
        #expect(pager.states == ["raised", "resolved"] && pager.attempts.suffix(2) == [200, 200])
        #expect(pager.status?.failure == nil && pager.phone.count == 2)
    }

    @Test func retryAfterIsObeyedAndEveryAttemptHasTheSameID() throws {
        let pager = try Pager(Self.number)
        pager.hookReply = ClientResponse(status: 429, headers: ["Retry-After": "90"])
        pager.push(120, thenWait: 10)
        pager.push(1, thenWait: 100)
        #expect(pager.attempts == [0, 90])
        #expect(Set(pager.test.web.sent.map { $0.headers["Idempotency-Key"] }).count == 1)
    }

    @Test(arguments: [(400, 1), (401, 0), (302, 0)])
    func onlyANoticeThatIsRefusedForWhatItSaysIsGivenUp(status: Int, dropped: Int) throws {
        let pager = try Pager(Self.number)
        pager.hookReply.status = status
        pager.push(120, thenWait: 3600)
        #expect(pager.status?.dropped == dropped && pager.status?.waiting == 1 - dropped)
    }

    @Test func aFullOutboxKeepsTheLastWordOnEachAlert() throws {
        let (pager, names) = (try Pager(Self.status + ", remind: 1m"), (1...200).map { "host-\($0)" })
        pager.hookReply.status = 503
        pager.report(down: names, among: names, thenWait: 10)
        pager.report(down: Array(names.dropFirst()), among: names, thenWait: 1800)
        let status = try #require(pager.status)
        #expect(status.dropped > 0 && status.waiting <= AlertLedger.capacity + 600)
        #expect(pager.test.store.records(in: "alerts").count < 70)
        try pager.restart()
        #expect(pager.open.count == 199)
        #expect(pager.test.app.alerting.journal.ledger.ended(since: 0).map(\.subject.row) == ["host-1"])
    }

    @Test func theStreamReplaysFromAnIDAcrossARestartAndOtherwiseStartsWithWhatIsOpen() throws {
        let pager = try Pager(Self.status)
        var events: [String: [String]] = [:]
        let caller = try pager.test.caller()
        var feed = AlertFeed(
            alerting: pager.test.app.alerting, wall: pager.test.guarded, scheduler: pager.test.scheduler)
        @discardableResult
        func read(_ name: String, after id: Int?) -> MemoryStream {
            let stream = MemoryStream {
                events[name, default: []].append(
                    "\($0.id ?? "-") \($0.data["state"]?.string ?? "") \($0.data["row"]?.string ?? "")")
            }
            feed.attach(stream, for: caller, after: id)
            return stream
        }
        let slow = read("slow", after: nil)
        slow.isStalled = true
        pager.report(down: ["web"], thenWait: 1)
        pager.report(down: ["db"], thenWait: 5)
        slow.isStalled = false
        try pager.restart()
        feed = AlertFeed(alerting: pager.test.app.alerting, wall: pager.test.guarded, scheduler: pager.test.scheduler)
        read("resumed", after: 1)
        read("new", after: nil)
        read("stranger", after: 99)
        #expect(events["slow"] == ["1 raised web", "2 raised db", "3 resolved web"])
        #expect(events["resumed"] == ["2 raised db", "3 resolved web"])
        #expect(events["new"] == ["3 raised db"] && events["stranger"] == events["new"])
    }

    @Test func theHeartbeatIsCalledAtItsPace() throws {
        let pager = try Pager(settings: "alerts: {heartbeat: {url: 'http://watchdog/', every: 30s}}")
        pager.wait(95)
        #expect(pager.test.web.requests == Array(repeating: "http://watchdog/", count: 4))
    }
}
