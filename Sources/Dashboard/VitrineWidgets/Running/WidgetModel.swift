import VitrineFlow
import VitrineRx
import VitrineSources
import VitrineSupport

/// A running widget, shared by every viewer: it turns readings into states, ages them and records their history.
package final class WidgetModel {
    /// Monitors are promised every push, so pushes wait their turn. Of a source's readings, only the latest does.
    private static let mostWaitingPushes = 32
    /// A wall clock may be set, so a long wait is taken in parts.
    private static let longestWait = 3_600_000

    package let id: String
    package var state: WidgetState { relay.value }
    /// Replays the current state. Subscribing causes no fetching.
    package var states: Observable<WidgetState> { relay.asObservable() }
    package var isPushed: Bool { feed.traits == nil }
    /// Whether a reading has arrived that its state does not show yet.
    package private(set) var isReading = false
    /// Its state is then empty though it has a value, which no monitor should be told.
    package var isOnFirstReading: Bool { isReading && state.reading == .none }

    package let definition: WidgetDefinition
    package let feed: WidgetFeed
    package let context: WidgetContext

    /// The scene that all viewers share, made when the first of them arrives.
    package private(set) lazy var scene = Scene.shared(by: self)

    /// The same widget on its source's sample, for the viewers who ask for that.
    private(set) lazy var sample: WidgetModel? = feed.sample.map { readings in
        WidgetModel(definition, feed: WidgetFeed(readings: readings, traits: feed.traits), in: context)
    }

    let historyWasForgotten = PublishRelay<Void>()
    /// What history adds to its content, once that is known, and only while somebody looks.
    private var amendment: Amendment?
    private lazy var amending: Observable<Amendment>? = definition.widget.amendments(from: self)?
        .do(onNext: { [weak self] in self?.amend(with: $0) }, onDispose: { [weak self] in self?.amendment = nil })
        .share(replay: 1)

    private let relay = BehaviorRelay(value: WidgetState())
    /// Of the value that its age is counted from.
    private(set) var arrival = Arrival()
    /// When it got the reading that its state shows, in the scheduler's time.
    private(set) var heardAt: Duration?
    /// When a push to it may have been lost, if none has come since.
    private(set) var missedPushAt: Duration?
    private var waiting: [Reading] = []
    private let timer = SerialDisposable()
    private var running = DisposeBag()

    package init(_ definition: WidgetDefinition, feed: WidgetFeed, in context: WidgetContext) {
        (self.id, self.definition) = (definition.id.value, definition)
        self.feed = feed
        self.context = context
        timer.disposed(by: running)
        let disruptions = context.services.disruptions
        disruptions.isCutOff.subscribe(onNext: { [weak self] in self?.receive(isCutOff: $0) }).disposed(by: running)
        disruptions.jumps.subscribe(onNext: { [weak self] in self?.reviewTime() }).disposed(by: running)
        feed.readings.subscribe(onNext: { [weak self] in self?.receive($0) }).disposed(by: running)
        if definition.widget.keepsHistory || definition.widget.isJudged || definition.takeover != nil {
            feed.keepFresh().disposed(by: running)
        }
    }

    /// Has its sources fetched, and its content amended, until the result is disposed.
    package func keepFresh() -> any Disposable {
        amending.map { Disposables.create(feed.keepFresh(), $0.subscribe()) } ?? feed.keepFresh()
    }

    /// Whether it has anything that ``keepFresh()`` would keep so.
    package var needsAttention: Bool { !isPushed || amending != nil }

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
        let now = clock.now()
        let stale = Set(deadlines.filter { $0.staleAt <= now }.map { ObjectIdentifier($0.source) })
        let isUnusable = state.fault != nil || state.verdict?.error != nil
        for source in feed.sources {
            let hasFailed = source.reading.error != nil || source.reading.warning != nil || source.reading.isSample
            if isUnusable || hasFailed || stale.contains(ObjectIdentifier(source)) { source.refresh() }
        }
    }

    package func noteMissedPush() { missedPushAt = clock.scheduler.now }

    package func forgetHistory() {
        context.services.history.forget(widget: id)
        historyWasForgotten.accept(())
    }

    package func setTakeover(_ takeover: Health.Takeover?) {
        guard takeover != state.takeover else { return }
        var next = state
        next.takeover = takeover
        relay.accept(next)
    }

    package var clock: Clock { context.services.clock }
    package var route: Route { Route(path: ["boards", context.boardID, id]) }
    package var staleAfter: Duration? { definition.staleAfter ?? feed.staleAfter }

    package func title(in state: WidgetState) -> String {
        let given = state.reading.value?["title"]?.label.flatMap { $0.isEmpty ? nil : $0 }
        if isPushed { return given ?? definition.title ?? id.asTitle }
        return definition.title ?? (feed.traits?.titleField == nil ? nil : given) ?? id.asTitle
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
        let now = clock.scheduler.now
        missedPushAt = nil
        // A failed fetch repeats the last value, which need not be read again.
        guard !reading.repeats(state.reading) || reading.value == nil else {
            heardAt = now
            var next = state
            next.reading = reading
            publish(next)
            return readWaiting()
        }
        let value = (reading.value ?? definition.widget.standingValue).map { json in
            SourceValue(
                json: json, notations: reading.notations, traits: feed.traits, widgetID: id, time: reading.time,
                options: feed.traits.map { definition.columnOptions.filled(from: $0.columns) }
                    ?? definition.columnOptions,
                zone: context.zone)
        }
        present(value, isSmall: reading.isSmall) { model, next, result, bulk in
            (next.reading, model.heardAt) = (reading, now)
            switch result {
            case .success(let presentation):
                (next.presentation, next.value, next.updatedAt, next.fault) = (presentation, value, reading.time, nil)
                (next.bulk, next.edition) = (bulk, Edition())
                model.record(next)
            case .failure(let error):
                next.fault = model.context.redactor.redact("\(error)")
            }
        }
    }

    /// A large value is read off the loop, and later readings wait for it.
    private func present(
        _ value: SourceValue?, isSmall: Bool,
        then update:
            @escaping (WidgetModel, inout WidgetState, Result<Presentation?, any Error>, Bulk<any Sendable>?) -> Void
    ) {
        let (presenter, now) = (definition.widget.presenter, clock.now())
        let work: @Sendable () -> (Result<Presentation?, any Error>, Bulk<any Sendable>?) = {
            let result = Result { try value.flatMap { try presenter.presentation(of: $0, at: now) } }
            return (result, isSmall ? nil : Bulk((value, result)))
        }
        let finish = { [weak self] (result: Result<Presentation?, any Error>, bulk: Bulk<any Sendable>?) in
            guard let self else { return }
            var next = state
            update(self, &next, result, bulk)
            isReading = !waiting.isEmpty
            publish(next)
            readWaiting()
        }
        guard !isSmall else {
            let (result, bulk) = work()
            return finish(result, bulk)
        }
        isReading = true
        _ = context.services.readings.run(isLarge: value?.json.isLarge == true, work).subscribe(onSuccess: finish)
    }

    private func readWaiting() {
        guard !waiting.isEmpty else { return }
        isReading = false
        receive(waiting.removeFirst())
    }

    private func record(_ state: WidgetState) {
        guard definition.widget.keepsHistory, !state.reading.isSample else { return }
        for measure in state.presentation?.measures ?? [] {
            let sampled = measure.time.map { min($0, clock.now()) }
            guard let value = measure.value, let time = sampled ?? state.updatedAt else { continue }
            context.services.history.record(value, at: time, widget: id, series: measure.series)
        }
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
        let staleAt = staleAt(of: next)
        next.isStale = staleAt.map { $0 <= clock.now() } ?? false
        wake(
            at: [next.isStale ? nil : staleAt, isReading ? nil : next.presentation?.validUntil].compactMap { $0 }.min())
        relay.accept(next)
    }

    /// Each of its sources that ages, with the time at which it goes stale.
    var deadlines: [(source: LiveSource, staleAt: Timestamp)] {
        feed.checks?.deadlines ?? feed.sources.compactMap { source in staleAt(of: state).map { (source, $0) } }
    }

    private func staleAt(of state: WidgetState) -> Timestamp? {
        guard !state.reading.isSample else { return nil }
        let sampled = state.updatedAt ?? state.reading.time
        if let checks = feed.checks { return sampled == nil ? nil : checks.deadlines.map(\.staleAt).min() }
        guard let limit = sampled == nil ? definition.staleAfter : staleAfter, sampled != nil || !isReading else {
            return nil
        }
        let isFirst = arrival.time == nil
        arrival.note(sampled ?? feed.awaitedSince?(), by: clock)
        let staleAt = arrival.time(by: clock).map { $0 + limit.milliseconds }
        // One that is stale from the start may have been pushed to while the server was down.
        if isFirst, isPushed, staleAt.map({ $0 <= clock.now() }) == true { noteMissedPush() }
        return staleAt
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
        guard state.presentation?.validUntil != nil || staleAfter != nil else { return }
        // While a reading waits its turn, the value on the wall goes stale all the same.
        guard !isReading, state.presentation?.validUntil.map({ $0 <= clock.now() }) == true else {
            return publish(state)
        }
        present(state.value, isSmall: state.bulk == nil) { model, next, result, bulk in
            (next.presentation, next.bulk) = (try? result.get(), bulk)
            model.record(next)
        }
    }
}
