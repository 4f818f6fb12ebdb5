import Testing
import VitrineRx

@testable import VitrineDashboard

@Suite struct AudienceTests {
    final class Member {
        let audience: Audience<Member, Int>
        var heard: [Int] = []

        init(of audience: Audience<Member, Int>) {
            self.audience = audience
            audience.admit(self)
        }

        deinit { audience.noteDeparture() }
    }

    let states = BehaviorSubject(value: 1)
    let audience: Audience<Member, Int>

    init() { audience = Audience(of: states) { $0.heard.append($1) } }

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
