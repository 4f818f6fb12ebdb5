import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineSources
import VitrineSupport

/// A running widget, shared by every viewer: it turns readings into states, ages them and records their history.
package final class WidgetModel {
    package var id: String { definition.id.value }
    package var state: WidgetState { relay.value }
    /// Replays the current state. Subscribing causes no fetching.
    package var states: Observable<WidgetState> { relay.asObservable() }
    package var isPushed: Bool { feed.traits == nil }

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

    private let relay = BehaviorRelay(value: WidgetState())
    private let staleTimer = SerialDisposable()
    private var running = DisposeBag()
    private var sharedWork: AnyObject?

    package init(_ definition: WidgetDefinition, feed: WidgetFeed, in context: WidgetContext) {
        self.definition = definition
        self.feed = feed
        self.context = context
        staleTimer.disposed(by: running)
        context.services.isCutOff.subscribe(onNext: { [weak self] in self?.receive(isCutOff: $0) })
            .disposed(by: running)
        feed.readings.subscribe(onNext: { [weak self] in self?.receive($0) }).disposed(by: running)
        if definition.widget.keepsHistory || !definition.widget.thresholds.isEmpty || definition.takeover != nil {
            feed.keepFresh().disposed(by: running)
        }
    }

    /// Has its sources fetched until the result is disposed.
    package func keepFresh() -> any Disposable { feed.keepFresh() }

    /// For a widget with per-viewer state: the one part of its work that is the same for all, done once for them.
    /// `make` is called for the first viewer, and its result must not hold on to this model.
    func shared<Value>(_ make: () -> Observable<Value>) -> Observable<Value> {
        let work = sharedWork as? Observable<Value> ?? make().share(replay: 1)
        sharedWork = work
        return work
    }

    /// Stops at once, though pages may hold on to it until they have drawn its replacement.
    package func stop() { running = DisposeBag() }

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

    private func receive(isCutOff: Bool) {
        guard isCutOff != state.isCutOff else { return }
        var next = state
        next.isCutOff = isCutOff
        publish(next)
    }

    private func receive(_ reading: Reading) {
        var next = state
        next.reading = reading
        // A failed fetch repeats the last value, which need not be read again.
        if reading.time != state.reading.time || reading.value != state.reading.value || reading.value == nil {
            read(reading, into: &next)
        }
        publish(next)
    }

    private func read(_ reading: Reading, into next: inout WidgetState) {
        do {
            let value = (reading.value ?? definition.widget.standingValue).map {
                SourceValue(json: $0, traits: feed.traits, widgetID: id)
            }
            next.content = try value.flatMap(definition.widget.content)
            (next.updatedAt, next.fault) = (reading.time, nil)
        } catch {
            next.fault = context.redactor.redact("\(error)")
            return
        }
        guard definition.widget.keepsHistory, !reading.isSample else { return }
        for measure in next.content?.measures ?? [] {
            let sampled = measure.time.map { min($0, context.services.clock.now()) }
            guard let value = measure.value, let time = sampled ?? reading.time else { continue }
            context.services.history.record(value, at: time, widget: id, series: measure.series)
        }
    }

    private func publish(_ new: WidgetState) {
        let clock = context.services.clock
        var next = new
        var freshFor: Duration?
        if let updatedAt = next.updatedAt, let staleAfter, !next.reading.isSample {
            freshFor = staleAfter - .milliseconds(clock.now() - updatedAt)
        }
        next.isStale = freshFor.map { $0 <= .zero } ?? false
        if let freshFor, !next.isStale {
            staleTimer.disposable = clock.scheduler.schedule(after: freshFor) { [weak self] in
                if let self { publish(state) }
            }
        } else {
            staleTimer.disposable = Disposables.create()
        }
        relay.accept(next)
    }
}
