import Testing
import VitrineJSON
import VitrineRx
import VitrineSources
import VitrineStore
import VitrineSupport
import VitrineTesting

@Suite struct PushedValuesTests {
    private let pushed: PushedValues

    init() throws {
        let clock = Clock(scheduler: TestScheduler(initialClock: 0)) { 0 }
        pushed = PushedValues(store: try SQLiteStore(.inMemory(clock: clock)))
    }

    @Test func readingsReplayThenFollowOneIDUntilItIsForgotten() {
        _ = pushed.push(["value": 1], to: "a", at: 10).subscribe()
        var seen: [Reading] = []
        let watching = pushed.readings(of: "a").subscribe(onNext: { seen.append($0) })
        _ = pushed.push(["value": 9], to: "b", at: 15).subscribe()
        _ = pushed.push(["value": 1], to: "a", at: 20).subscribe()
        _ = pushed.forget("a").subscribe()
        #expect(seen == [Reading(value: ["value": 1], time: 10), Reading(value: ["value": 1], time: 20), .none])
        #expect(pushed.ids == ["b"])
        watching.dispose()
    }

    @Test func oneObserverLeavingDoesNotSilenceAnother() {
        var seen: [Reading] = []
        let staying = pushed.readings(of: "a").subscribe(onNext: { seen.append($0) })
        pushed.readings(of: "a").subscribe().dispose()
        _ = pushed.push(["value": 1], to: "a", at: 10).subscribe()
        #expect(seen == [.none, Reading(value: ["value": 1], time: 10)])
        staying.dispose()
    }
}
