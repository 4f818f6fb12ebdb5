import VitrineFlow
import VitrineRx
import VitrineSupport

/// Decides what a kiosk shows from moment to moment: its programme, unless a person at the screen is looking around.
struct PlayerViewModel: ViewModel {
    struct Input {
        let isVisible: Driver<Bool>
        /// A touch or a key.
        let touch: Signal<Void>
        /// A remote's left or right arrow: -1 or 1.
        let step: Signal<Int>
        let resize: Signal<Resolution>
    }

    struct Output {
        let showing: Driver<Programme.Showing>
        /// The route to load out of sight, shortly before it is due.
        let upcoming: Driver<Route?>
        /// All that is due, and what is shown. Empty while it is dark or unseen.
        let played: Observable<[Route]>
        /// Whether a person is at the screen.
        let isAttended: Driver<Bool>
        /// Nil until the page has told it.
        let resolution: Driver<Resolution?>
    }

    static let quietTime = Duration.seconds(60)
    static let loadingTime = Duration.seconds(10)

    let programme: Observable<Programme>
    let clock: Clock

    func transform(input: Input) -> Output {
        let steps = Signal.merge(input.touch.map { 0 }, input.step).asObservable()
        // A new programme starts afresh, so that an admin's command wins over whoever is at the screen.
        let showing = input.isVisible.whileTrue {
            programme.distinctUntilChanged().flatMapLatest { play($0, interruptedBy: steps) }
        }
        let upcoming = showing.asObservable().flatMapLatest(upcoming(after:)).asDriver(onErrorJustReturn: nil)
        let isAttended = steps.flatMapLatest { _ in quiet.map { false }.startWith(true) }
        return Output(
            showing: showing,
            upcoming: input.isVisible.flatMapLatest { $0 ? upcoming : .just(nil) },
            played: played(showing, while: input.isVisible),
            isAttended: isAttended.asDriver(onErrorJustReturn: false).startWith(false),
            resolution: input.resize.asObservable().map(Optional.some).asDriver(onErrorJustReturn: nil).startWith(nil))
    }

    private var quiet: Observable<Void> { clock.after(Self.quietTime) }

    private func play(_ programme: Programme, interruptedBy steps: Observable<Int>) -> Observable<Programme.Showing> {
        var local = programme
        let interrupted = steps.flatMapLatest { steps -> Observable<Programme> in
            let now = clock.now()
            if !local.showing(at: now).isPaused { local.hold = local.hold(at: now) }
            if steps != 0 { local.hold = local.skipping(steps, at: now) }
            return quiet.map { programme }.startWith(local)
        }
        return interrupted.do(onNext: { local = $0 }).startWith(programme).flatMapLatest(follow).distinctUntilChanged()
    }

    private func follow(_ programme: Programme) -> Observable<Programme.Showing> {
        clock.following { now in
            let showing = programme.showing(at: now)
            return (showing, showing.until)
        }
    }

    /// It stays on the route that has just come up until then, so that its sources never fall idle in between.
    private func upcoming(after showing: Programme.Showing) -> Observable<Route?> {
        guard let until = showing.until else { return .just(nil) }
        let loading = clock.after(.milliseconds(until - clock.now()) - Self.loadingTime).map { showing.next }
        return showing.route == nil || showing.isPaused ? loading.startWith(nil) : loading
    }

    private func played(_ showing: Driver<Programme.Showing>, while isVisible: Driver<Bool>) -> Observable<[Route]> {
        let due = programme.flatMapLatest { programme in
            programme.playlist.dueItems(clock: clock).map { $0.map { programme.playlist.items[$0].route } }
        }
        let all = Observable.combineLatest(due, showing.asObservable()) { due, showing in
            showing.route.map { due.contains($0) ? due : due + [$0] } ?? []
        }
        return isVisible.asObservable().flatMapLatest { $0 ? all : .just([]) }.distinctUntilChanged()
    }
}
