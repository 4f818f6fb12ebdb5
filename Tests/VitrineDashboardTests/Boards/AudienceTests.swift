import Testing
import VitrineRx

@testable import VitrineDashboard

@Suite struct AudienceTests {
    final class Member {
        var heard: [Int] = []
    }

    let states = BehaviorSubject(value: 1)
    let audience: Audience<Member, Int>

    init() { audience = Audience(of: states) { $0.heard.append($1) } }

    @Test func eachMemberHearsTheCurrentStateAndLaterOnes() {
        let (early, late) = (Member(), Member())
        audience.admit(early)
        states.onNext(2)
        audience.admit(late)
        states.onNext(3)
        #expect(early.heard == [1, 2, 3])
        #expect(late.heard == [2, 3])
    }

    @Test func itStopsFollowingOnceEveryoneHasGoneAndStartsAgainForTheNext() {
        audience.admit(Member())
        states.onNext(2)
        #expect(!states.hasObservers)
        states.onNext(3)
        let next = Member()
        audience.admit(next)
        #expect(next.heard == [3])
    }
}
