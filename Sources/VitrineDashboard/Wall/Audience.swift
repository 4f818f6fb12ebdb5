import VitrineRx

/// Tells thousands of objects of a state through one subscription, where one each would cost some 400 bytes a viewer.
/// A member stays until it is released, and calls `noteDeparture()` from its `deinit`.
final class Audience<Member: AnyObject, State> {
    private struct Seat {
        weak var member: Member?
    }

    private let states: Observable<State>
    private let tell: (Member, State) -> Void
    private var seats: [Seat] = []
    private var departures = 0
    private var latest: State?
    private var following: DisposeBag?

    /// `states` replays the current state.
    init(of states: Observable<State>, tell: @escaping (Member, State) -> Void) {
        self.states = states
        self.tell = tell
    }

    /// Tells `member` the current state, and each later one.
    func admit(_ member: Member) {
        seats.append(Seat(member: member))
        if let latest { tell(member, latest) }
        guard following == nil else { return }
        let bag = DisposeBag()
        following = bag
        states.subscribe(with: self, onNext: { $0.announce($1) }).disposed(by: bag)
    }

    /// An empty seat's weak reference keeps a scrap of memory, and with it a whole page, from the system.
    func noteDeparture() {
        departures += 1
        guard 2 * departures >= seats.count else { return }
        (seats, departures) = (seats.filter { $0.member != nil }, 0)
        if seats.isEmpty { (following, latest) = (nil, nil) }
    }

    private func announce(_ state: State) {
        latest = state
        for seat in seats { seat.member.map { tell($0, state) } }
    }
}
