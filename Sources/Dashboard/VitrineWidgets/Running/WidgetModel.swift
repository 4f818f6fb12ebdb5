import VitrineFlow
import VitrineLoop
import VitrineRx
import VitrineSources
import VitrineSupport

/// A running widget, shared by every viewer: it turns readings into states, ages them and records their history.
public final class WidgetModel {
    private typealias Outcome = (result: Result<Presentation?, any Error>, bulk: Bulk<any Sendable>?)

    /// Monitors are promised every push, so pushes wait their turn. Of a source's readings, only the latest does.
    private static let mostWaitingPushes = 32
    /// A wall clock may be set, so a long wait is taken in parts.
    private static let longestWait = 3_600_000

    /// Its name in URLs and pushes.
    public let id: String
    /// What is known of it now.
    public var state: WidgetState { relay.value }
    /// Replays the current state. Subscribing causes no fetching.
    public var states: Observable<WidgetState> { relay.asObservable() }
    /// Whether it shows what is pushed to it.
    public var isPushed: Bool { feed.traits == nil }
    /// Whether a reading has arrived that its state does not show yet.
    package private(set) var isReading = false
    /// Its state is then empty though it has a value, which no monitor should be told.
    package var isOnFirstReading: Bool { isReading && state.reading == .none }

    package let definition: WidgetDefinition
    package let feed: WidgetFeed
    package let context: WidgetContext
    package let age: WidgetAge

    /// The scene that all viewers share, made when the first of them arrives.
    public private(set) lazy var scene = Scene.shared(by: self)

    /// Its scene, if a viewer needs no coordinator for it until they open a screen of its own.
    package private(set) lazy var plainScene = isSameForEveryViewer ? scene : nil

    /// The same widget on its source's sample, for the viewers who ask for that.
    private(set) lazy var sample: WidgetModel? = feed.sample.map { readings in
        WidgetModel(
            definition, feed: WidgetFeed(readings: readings, traits: feed.traits), in: context, isDefault: false)
    }

    /// Whether it has an open alert that nobody has acknowledged.
    package private(set) lazy var awaitsAcknowledgement = BehaviorRelay(value: false)
    let historyWasForgotten = PublishRelay<Void>()
    /// What history adds to its content, once that is known, and only while somebody looks.
    private var amendment: Amendment?
    private lazy var amending: Observable<Amendment>? = definition.widget.amendments(from: self)?
        .do(onNext: { [weak self] in self?.amend(with: $0) }, onDispose: { [weak self] in self?.amendment = nil })
        .share(replay: 1)

    private let relay = BehaviorRelay(value: WidgetState())
    private var waiting: [Reading] = []
    private let timer = SerialDisposable()
    private let presenting = SerialDisposable()
    private var running = DisposeBag()

    /// Whether it is of its board's default choice, the only one that is recorded and polled with no viewer.
    package var isDefault: Bool { didSet { if isDefault != oldValue { standBy() } } }
    private let standing = SerialDisposable()

    package init(_ definition: WidgetDefinition, feed: WidgetFeed, in context: WidgetContext, isDefault: Bool = true) {
        (self.id, self.definition, self.isDefault) = (context.copy?.id ?? definition.id.value, definition, isDefault)
        self.feed = feed
        self.context = context
        age = WidgetAge(feed: feed, limit: definition.staleAfter, services: context.services)
        timer.disposed(by: running)
        presenting.disposed(by: running)
        let disruptions = context.services.disruptions
        disruptions.isCutOff.subscribe(onNext: { [weak self] in self?.receive(isCutOff: $0) }).disposed(by: running)
        disruptions.jumps.subscribe(onNext: { [weak self] in self?.reviewTime() }).disposed(by: running)
        feed.readings.subscribe(onNext: { [weak self] in self?.receive($0) }).disposed(by: running)
        standing.disposed(by: running)
        standBy()
    }

    private func standBy() {
        let isNeeded = isDefault && (keepsHistory || definition.widget.isJudged || definition.alerts != nil)
        standing.disposable = isNeeded ? keepSourcesFresh() : Disposables.create()
    }

    /// Has its sources fetched, and its content amended, until the result is disposed.
    public func keepFresh() -> any Disposable {
        amending.map { Disposables.create(keepSourcesFresh(), $0.subscribe()) } ?? keepSourcesFresh()
    }

    /// Whether it has anything that ``keepFresh()`` would keep so.
    package var needsAttention: Bool { !isPushed || amending != nil || feed.keepChoiceFresh != nil }

    /// Succeeds once its state shows what has arrived or is being caught up with. Call ``keepFresh()`` first.
    package func settled() -> Single<Void> {
        let fetches = feed.sources.map { $0.isCatchingUp.filter(!).take(1).map { _ in } }
        let read = states.do(onSubscribe: feed.checks?.catchUp)
            .filter { [weak self] _ in self?.isReading != true }.take(1).map { _ in }
        return Observable.concat(fetches + [read, amending?.take(1).map { _ in } ?? .empty()]).toArray().map { _ in }
    }

    /// Stops at once, though pages may hold on to it until they have drawn its replacement.
    package func stop() { (running, waiting) = (DisposeBag(), []) }

    /// A person's Retry, which fetches only what has failed or is stale.
    func retry() {
        let stale = Set(age.staleSources.map { ObjectIdentifier($0.source) })
        let isUnusable = state.fault != nil || state.verdict?.error != nil
        for source in feed.sources
        where isUnusable || !source.reading.isSound || stale.contains(ObjectIdentifier(source)) {
            source.refresh()
        }
    }

    package func setTakeover(_ takeover: Health.Takeover?) {
        guard takeover != state.takeover else { return }
        var next = state
        next.takeover = takeover
        relay.accept(next)
    }

    package func setSilenced(_ isSilenced: Bool) {
        guard isSilenced != state.isSilenced else { return }
        var next = state
        next.isSilenced = isSilenced
        relay.accept(next)
    }

    /// The time by the wall clock.
    public func now() -> Timestamp { clock.now() }

    /// For timers.
    public var scheduler: any SchedulerType { clock.scheduler }
    package var clock: Clock { context.services.clock }
    package var staleAfter: Duration? { age.staleAfter }

    /// Its heading in that state.
    public func title(in state: WidgetState) -> String {
        let field: String? = isPushed ? "title" : feed.traits?.titleField
        let written: String? = field.flatMap { state.reading.value?[$0]?.label }
        let given = written == "" ? nil : written
        if isPushed { return given ?? definition.title ?? definition.id.value.asTitle }
        return definition.title ?? given ?? definition.id.value.asTitle
    }

    // MARK: Readings

    private func receive(isCutOff: Bool) {
        guard isCutOff != state.isCutOff else { return }
        var next = state
        next.isCutOff = isCutOff
        publish(next)
    }

    private func receive(_ reading: Reading) {
        guard !isReading else {
            waiting = waiting.suffix(isPushed ? Self.mostWaitingPushes : 0) + [reading]
            return
        }
        let noteShown = age.noteReading()
        // A failed fetch repeats the last value, which need not be read again.
        guard !reading.repeats(state.reading) || reading.value == nil else {
            noteShown()
            var next = state
            next.reading = reading
            publish(next)
            return readWaiting()
        }
        let value = (reading.value ?? (feed.isBlocked ? nil : definition.widget.standingValue)).map { json in
            SourceValue(
                json: json, notations: reading.notations, traits: feed.traits, widgetID: definition.id.value,
                time: reading.time,
                options: feed.traits.map { definition.columnOptions.filled(from: $0.columns) }
                    ?? definition.columnOptions,
                zone: context.zone, filter: definition.filter, link: definition.link, range: context.copy?.range)
        }
        present(value, isSmall: reading.isSmall) { model, next, outcome in
            noteShown()
            next.reading = reading
            switch outcome.result {
            case .success(let presentation):
                (next.presentation, next.value, next.updatedAt, next.fault) = (
                    presentation, value, presentation?.oldestRow?.time ?? reading.time, nil
                )
                (next.bulk, next.edition) = (outcome.bulk, Edition())
                model.noteRange(in: &next)
                model.record(next)
            case .failure(let error):
                next.fault = model.context.redactor.redact("\(error)")
            }
        }
    }

    /// A value that is not small is read off the loop, and later readings wait for it.
    private func present(
        _ value: SourceValue?, isSmall: Bool, then update: @escaping (WidgetModel, inout WidgetState, Outcome) -> Void
    ) {
        let (presenter, transform, now) = (definition.widget.presenter, definition.transform, clock.now())
        let needsEveryQuery = definition.widget.isJudged && definition.widget.showsFigures
        let work: @Sendable () -> Outcome = {
            let result = Result {
                try value.flatMap {
                    try presenter.presentation(of: $0, after: transform, at: now, needsEveryQuery: needsEveryQuery)
                }
            }
            return (result, isSmall ? nil : Bulk((value, result)))
        }
        let finish = { [weak self] (outcome: Outcome) in
            guard let self else { return }
            var next = state
            update(self, &next, outcome)
            isReading = !waiting.isEmpty
            publish(next)
            readWaiting()
        }
        guard !isSmall else { return finish(work()) }
        isReading = true
        let (services, isLarge) = (context.services, value?.json.isLarge == true)
        let job =
            isDefault ? services.readings.run(isLarge: isLarge, work) : services.viewers.run(isLarge: isLarge, work)
        // The job may end on the spot and start the next, which must be the one that stays cancellable.
        let subscription = SingleAssignmentDisposable()
        presenting.disposable = subscription
        subscription.setDisposable(job.subscribe(onSuccess: finish))
    }

    private func readWaiting() {
        guard !waiting.isEmpty else { return }
        isReading = false
        receive(waiting.removeFirst())
    }

    private func amend(with amendment: @escaping Amendment) {
        self.amendment = amendment
        guard let content = state.presentation?.content, amendment(content).json != content.json else { return }
        publish(state)
    }

    // MARK: Time

    private func publish(_ new: WidgetState) {
        var next = new
        if let amendment, let content = next.presentation?.content { next.presentation?.content = amendment(content) }
        let staleAt = isOver(next) ? nil : age.staleAt(of: next, isReading: isReading)
        next.isStale = staleAt.map { $0 <= clock.now() } ?? false
        let validUntil = isReading ? nil : next.validUntil
        wake(at: [next.isStale ? nil : staleAt, validUntil].compactMap { $0 }.min())
        relay.accept(next)
    }

    private func wake(at time: Timestamp?) {
        guard let time else {
            timer.disposable = Disposables.create()
            return
        }
        let wait = min(time - clock.now(), Self.longestWait)
        timer.disposable = clock.scheduler.schedule(after: .milliseconds(wait)) { [weak self] in
            guard let self else { return }
            clock.now() >= time || wait < Self.longestWait ? reviewTime() : wake(at: time)
        }
    }

    /// Brings up to date whatever depends on the time.
    private func reviewTime() {
        guard state.validUntil != nil || staleAfter != nil else { return }
        // While a reading waits its turn, the value on the wall goes stale all the same.
        guard !isReading, state.validUntil.map({ $0 <= clock.now() }) == true else {
            return publish(state)
        }
        present(state.value, isSmall: state.bulk == nil) { model, next, outcome in
            (next.presentation, next.bulk) = (try? outcome.result.get(), outcome.bulk)
            if next.rangeMovesAt != nil { next.edition = Edition() }
            model.noteRange(in: &next)
            model.record(next)
        }
    }
}
