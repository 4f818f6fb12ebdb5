import Testing
import VitrineRx
import VitrineSupport

@testable import VitrineDashboard

@Suite struct WeakObserversTests {
    final class Member {
        let audience: WeakObservers<Member, Int>
        var heard: [Int] = []

        init(of audience: WeakObservers<Member, Int>) {
            self.audience = audience
            audience.add(self)
        }

        deinit { audience.noteDeparture() }
    }

    let states = BehaviorSubject(value: 1)
    let audience: WeakObservers<Member, Int>

    init() { audience = WeakObservers(of: states) { $0.heard.append($1) } }

    @Test func eachMemberHearsTheCurrentStateAndLaterOnes() {
        let early = Member(of: audience)
        states.onNext(2)
        let late = Member(of: audience)
        states.onNext(3)
        #expect(early.heard == [1, 2, 3])
        #expect(late.heard == [2, 3])
    }

    @Test func itStopsFollowingOnceEveryoneHasGoneAndStartsAgainForTheNext() {
        _ = Member(of: audience)
        #expect(!states.hasObservers)
        states.onNext(3)
        #expect(Member(of: audience).heard == [3])
    }
}
