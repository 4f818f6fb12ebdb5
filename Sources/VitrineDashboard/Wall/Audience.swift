import VitrineRx

/// Tells thousands of objects of a state through one subscription, where one each would cost some 400 bytes a viewer.
/// A member stays until it is released.
final class Audience<Member: AnyObject, State> {
    private struct Seat {
        weak var member: Member?
    }

    private let states: Observable<State>
    private let tell: (Member, State) -> Void
    private var seats: [Seat] = []
    private var sweepAt = 0
    private var latest: State?
    private var following: DisposeBag?

    /// `states` replays the current state.
    init(of states: Observable<State>, tell: @escaping (Member, State) -> Void) {
        self.states = states
        self.tell = tell
    }

    /// Tells `member` the current state, and each later one.
    func admit(_ member: Member) {
        while let last = seats.last, last.member == nil { seats.removeLast() }
        if seats.isEmpty || seats.count >= sweepAt { sweep() }
        seats.append(Seat(member: member))
        if let latest { tell(member, latest) }
        guard following == nil else { return }
        let bag = DisposeBag()
        following = bag
        states.subscribe(with: self, onNext: { $0.announce($1) }).disposed(by: bag)
    }

    private func announce(_ state: State) {
        latest = state
        for seat in seats { seat.member.map { tell($0, state) } }
        sweep()
    }

    private func sweep() {
        seats = seats.filter { $0.member != nil }
        sweepAt = 2 * seats.count
        if seats.isEmpty { (following, latest) = (nil, nil) }
    }
}
