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
        /// Whether a person is at the screen.
        let isAttended: Driver<Bool>
        /// Nil until the page has told it.
        let resolution: Driver<Resolution?>
    }

    static let quietTime = Duration.seconds(60)
    private static let loadingTime = Duration.seconds(10)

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

    /// Reads the wall clock anew at each turn, and waits on the steady one, so a jump of the first cannot freeze it.
    private func follow(_ programme: Programme) -> Observable<Programme.Showing> {
        .create { observer in
            let timer = SerialDisposable()
            func turn() {
                let now = clock.now()
                let showing = programme.showing(at: now)
                if let end = showing.end {
                    timer.disposable = clock.scheduler.schedule(after: .milliseconds(end - now), turn)
                }
                observer.onNext(showing)
            }
            turn()
            return timer
        }
    }

    /// It stays on the route that has just come up until then, so that its sources never fall idle in between.
    private func upcoming(after showing: Programme.Showing) -> Observable<Route?> {
        guard let end = showing.end else { return .just(nil) }
        return clock.after(.milliseconds(end - clock.now()) - Self.loadingTime).map { showing.next }
    }
}
