import Glibc
import Testing
import VitrineClient
import VitrineJSON
import VitrineLoop
import VitrineRx
import VitrineSupport

@testable import VitrineAlerts
@testable import VitrineWidgets

/// The server's own trouble neither starts nor ends a takeover, and a real fault still does.
@Suite struct OwnTroubleTests {
    enum Trouble: CaseIterable { case pause, cutOff, shortage, queue, clockAhead }

    static let source = "{type: http, url: 'http://test/', every: 2s, timeout: 1s}"
    static let check = "{name: api, type: check, url: 'http://test/', absent: error, every: 2s, timeout: 1s}"
    static let polled = [
        "type: number, critical: '> 5', source: \(source)", "type: status, checks: [\(check)]",
    ]

    let test: TestWall
    let isCutOff = BehaviorRelay(value: false)
    let seen = BehaviorRelay<[Bool]>(value: [])
    let disposeBag = DisposeBag()

    init() throws {
        test = try TestWall("boards: [{id: a}]", replies: ["http://test/": 1])
        test.wall.services.disruptions.watch(isCutOff: isCutOff.asObservable()).disposed(by: disposeBag)
        test.app.takeovers.alerts.map { !$0.isEmpty }.distinctUntilChanged()
            .subscribe(onNext: { [seen] in seen.accept(seen.value + [$0]) }).disposed(by: disposeBag)
    }

    var health: Health? { test.wall.widget("w")?.state.health }
    var isTakenOver: Bool { !test.app.takeovers.alerts.value.isEmpty }

    func watch(_ keys: String) throws {
        try test.configure("boards: [{id: a, widgets: [{id: w, takeover: true, \(keys)}]}]")
        test.wait(.seconds(1))
    }

    func suffer(_ trouble: Trouble, for time: Duration, then check: () -> Void = {}) {
        switch trouble {
        case .pause: break
        case .cutOff: isCutOff.accept(true)
        case .shortage: test.web.failure = SystemError(code: EMFILE)
        case .queue: test.readingWorkers.isHeld = true
        case .clockAhead: test.clockJump.accept(40 * 86_400_000)
        }
        trouble == .pause ? test.pause(for: time) : test.wait(time)
        check()
        isCutOff.accept(false)
        (test.web.failure, test.readingWorkers.isHeld) = (nil, false)
        test.clockJump.accept(0)
    }

    @Test(arguments: [Trouble.pause, .cutOff, .shortage, .queue], polled)
    func aHealthySourceIsUnknownMeanwhileAndNeverTakesOver(trouble: Trouble, widget: String) throws {
        test.web.delay = .milliseconds(700)
        try watch(widget)
        suffer(trouble, for: .seconds(60)) { #expect(health?.level == .unknown) }
        test.wait(.seconds(30))
        #expect(health?.level == .ok)
        #expect(seen.value == [false])

        test.web.replies = [:]
        test.wait(.seconds(6))
        #expect(isTakenOver)
    }

    @Test(arguments: Trouble.allCases, polled)
    func aRealFaultKeepsItsLevelAndItsTakeover(trouble: Trouble, widget: String) throws {
        test.web.replies["http://test/"] = widget.contains("status") ? .none : 9
        try watch(widget)
        suffer(trouble, for: .seconds(60)) { #expect(health?.level == .critical) }
        test.wait(.seconds(30))
        #expect(seen.value == [false, true])
    }

    @Test(arguments: [Trouble.pause, .shortage, .queue], polled)
    func aFaultThatPassedUnseenDoesNotOutlastItsDelay(trouble: Trouble, widget: String) throws {
        (test.web.replies["http://test/"], test.web.delay) = (widget.contains("status") ? .none : 9, .milliseconds(700))
        try watch(widget + ", for: 10s")
        #expect(health?.level == .critical)
        test.web.replies["http://test/"] = 1
        suffer(trouble, for: .seconds(60))
        test.wait(.seconds(30))
        #expect(seen.value == [false])
    }

    @Test(arguments: [Trouble.pause, .cutOff])
    func aJobGetsItsTimeAgainAfterwardsButNoMore(trouble: Trouble) throws {
        try watch("type: number, stale-after: 30s")
        test.push(["value": 1], to: "w")
        suffer(trouble, for: .seconds(60))
        test.wait(.seconds(29))
        #expect((health?.isStale, seen.value) == (true, [false]))
        test.wait(.seconds(2))
        #expect(isTakenOver)
    }

    @Test(arguments: [Trouble.pause, .cutOff])
    func aRecoveryThatCouldNotBeWatchedEndsNothing(trouble: Trouble) throws {
        try watch("type: number, critical: '> 5', stale-after: 5m")
        for value in [9, 1] { test.push(["value": .integer(value)], to: "w") }
        test.wait(.milliseconds(100))
        suffer(trouble, for: .seconds(20))
        test.wait(.seconds(5))
        test.push(["value": 9], to: "w")
        test.wait(.seconds(5))
        #expect(seen.value == [false, true])
    }

    @Test func aMachineThatStuttersStillRaisesAlarms() throws {
        try watch("type: number, stale-after: 1m")
        test.push(["value": 1], to: "w")
        for _ in 0..<4 {
            test.pause(for: .seconds(1))
            test.wait(.seconds(20))
        }
        #expect(isTakenOver)
    }

    @Test func aPushThatWasRefusedIsNotHeldAgainstItsJob() throws {
        try watch("type: number, stale-after: 30s")
        test.push(["value": 1], to: "w")
        for _ in 0..<5 {
            test.wait(.seconds(20))
            test.wall.widget("w")?.age.noteMissedPush()
        }
        #expect((health?.level, seen.value) == (.unknown, [false]))
        test.wait(.seconds(31))
        #expect(isTakenOver)
    }

    @Test func aTargetThatHangsTakesOverWhenItsValueIsStale() throws {
        try watch("type: number, stale-after: 5s, source: {type: http, url: 'http://test/', every: 2s, timeout: 1m}")
        test.wait(.seconds(20))
        test.web.delay = .seconds(3600)
        test.wait(.seconds(5))
        #expect(isTakenOver)
    }

    @Test func aCheckThatSpannedAPauseIsMadeAgain() throws {
        test.web.delay = .milliseconds(1500)
        try watch("type: status, checks: [{name: api, type: check, url: 'http://test/', every: 1h}]")
        test.web.failure = ClientError.timedOut(host: "test", after: .seconds(10))
        test.pause(for: .seconds(20))
        test.web.failure = nil
        test.wait(.seconds(2))
        #expect((health?.level, test.web.requests.count, seen.value) == (.ok, 2, [false]))
    }

    @Test func aValueGoesStaleOnTimeThoughTheClockIsSetBack() throws {
        try watch("type: number, stale-after: 3s")
        test.push(["value": 1], to: "w")
        test.clockJump.accept(-7_200_000)
        test.wait(.milliseconds(2900))
        #expect(health?.level == .ok)
        test.wait(.milliseconds(200))
        #expect(health?.isStale == true)
    }

    @Test func aCheckGoesStaleOnTimeThoughTheClockIsSetBack() throws {
        try watch("type: status, stale-after: 3s, checks: [{name: api, type: check, url: 'http://test/', every: 1h}]")
        test.clockJump.accept(-7_200_000)
        test.wait(.milliseconds(2100))
        #expect(test.wall.widget("w")?.report["checks"]?.each("stale") == [true])
    }

    @Test func aClockThatJumpsAheadMakesAValueUnknownButOnlyItsRealAgeTakesOver() throws {
        try watch("type: number, stale-after: 1h")
        test.push(["value": 1], to: "w")
        suffer(.clockAhead, for: .seconds(7)) { #expect(health?.level == .unknown) }
        test.wait(.seconds(1))
        #expect(health?.level == .ok)
        test.clockJump.accept(86_400_000)
        test.wait(.seconds(3590))
        #expect(seen.value == [false])
        test.wait(.seconds(3))
        #expect(isTakenOver)
    }

    @Test func checksThatOnlyAJumpHasAgedTakeNothingOver() throws {
        try watch("type: status, checks: [{name: api, type: check, url: 'http://test/', every: 1h}]")
        test.clockJump.accept(3 * 3_600_000)
        test.wait(.seconds(3700))
        #expect((health?.level, seen.value) == (.ok, [false]))
    }

    @Test func aClockThatIsSetBackMakesNoOldValueFresh() throws {
        _ = test.pushed.push(["value": 1], to: "w", at: test.clock.now() - 30 * 3_600_000).subscribe { _ in }
        try watch("type: number, stale-after: 24h")
        test.wait(.seconds(1900))
        test.clockJump.accept(-12 * 3_600_000)
        test.wait(.seconds(700))
        #expect((health?.isStale, seen.value) == (true, [false, true]))
    }

    @Test(arguments: [true, false])
    func troubleThatKeepsComingHidesNoSourceThatKeepsFailing(refusesClients: Bool) throws {
        try watch("type: number, source: \(Self.source)")
        test.web.replies = [:]
        for _ in 0..<20 {
            refusesClients ? test.wall.services.disruptions.noteRefusal() : test.pause(for: .seconds(1))
            test.wait(.seconds(2))
        }
        #expect(isTakenOver)
    }

    @Test func aClientThatWasRefusedMayHaveBeenTheJob() throws {
        try watch("type: number, stale-after: 30s")
        test.push(["value": 1], to: "w")
        test.wait(.seconds(20))
        test.wall.services.disruptions.noteRefusal()
        test.wait(.seconds(29))
        #expect(seen.value == [false])
        test.wait(.seconds(2))
        #expect(isTakenOver)
    }

    @Test func aRecoveryThatWaitsInOurQueueAtTheDeadlineCounts() throws {
        try watch("type: number, critical: '> 5', for: 10s")
        test.push(["value": 9], to: "w")
        test.wait(.seconds(8))
        test.readingWorkers.isHeld = true
        test.push(["value": 1, "ballast": .array(Array(repeating: 0, count: 3000))], to: "w")
        test.wait(.seconds(4))
        test.readingWorkers.isHeld = false
        test.wait(.seconds(4))
        #expect((health?.level, seen.value) == (.ok, [false]))
    }

    @Test func oneCheckThatIsHeldUpHidesNoOthersFault() throws {
        let slow = "{name: slow, type: http, url: 'http://test/slow', every: 2s}"
        test.web.replies["http://test/slow"] = ["up": true]
        test.web.replies["http://test/"] = ["up": true]
        try watch("type: status, checks: [\(slow), \(Self.check)]")
        test.web.hindered = ["http://test/slow"]
        test.wait(.seconds(60))
        #expect(seen.value == [false])
        test.web.replies["http://test/"] = .none
        test.wait(.seconds(2))
        #expect(isTakenOver)
    }
}
