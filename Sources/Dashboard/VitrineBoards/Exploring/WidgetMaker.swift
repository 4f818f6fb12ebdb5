import VitrineRx
import VitrineSources
import VitrineSupport
import VitrineWidgets

/// Joins widgets to their sources, and shares each copy of a widget among all who choose the same.
final class WidgetMaker {
    /// Of other choices than boards' defaults, on this node.
    static let mostCopies = 10_000

    private let sources: SourcePool
    private let pushed: PushedValues
    private let services: WidgetServices
    private let ofDefaults = Leases<PlannedWidget.Key, WidgetModel>()
    private let ofOthers = Leases<PlannedWidget.Key, WidgetModel>()
    /// What All stands for changes as hosts come and go, and a widget must not lose its last value each time.
    private var latestSources: [PlannedWidget.Lineage: [LiveSource]] = [:]

    init(sources: SourcePool, pushed: PushedValues, services: WidgetServices) {
        (self.sources, self.pushed, self.services) = (sources, pushed, services)
    }

    var copyCount: Int { ofOthers.count }
    var otherCopies: [WidgetModel] { ofOthers.values }

    func feed(for definition: WidgetDefinition, from live: [LiveSource]) -> WidgetFeed {
        let (id, clock, awaited) = (definition.id.value, services.clock, pushed.awaited)
        guard let first = live.first else {
            let isAwaited = definition.widget.takesSource && definition.widget.standingValue == nil
            return WidgetFeed(
                pushes: pushed.readings(of: id),
                awaitedSince: isAwaited ? { awaited.start(of: id, now: clock.now()) } : nil)
        }
        guard !definition.widget.sources.isEmpty else {
            return WidgetFeed(source: first, awaitedSince: startOfWaiting(for: definition))
        }
        return WidgetFeed(
            checks: Array(zip(definition.widget.checks, live)), staleAfter: definition.staleAfter,
            services: services)
    }

    func running(_ planned: PlannedWidget) -> Lease<WidgetModel>? { ofDefaults[planned.key] ?? ofOthers[planned.key] }

    func runningDefault(_ planned: PlannedWidget) -> Lease<WidgetModel>? { ofDefaults[planned.key] }

    /// `keepChoiceFresh` has the variables of the default choice fetched.
    func defaultCopy(
        of planned: PlannedWidget, in context: WidgetContext, keepChoiceFresh: @escaping () -> any Disposable
    )
        -> Lease<WidgetModel>
    {
        copy(of: planned, in: context, keepChoiceFresh: keepChoiceFresh) { _ in true }
    }

    /// Nil if too many are running. `isRecorded` tells whether the default choice writes that history.
    func copy(of planned: PlannedWidget, in context: WidgetContext, isRecorded: (String) -> Bool) -> Lease<WidgetModel>?
    {
        if let running = running(planned) { return running }
        guard ofOthers.count < Self.mostCopies else { return nil }
        return copy(of: planned, in: context, keepChoiceFresh: nil, isRecorded: isRecorded)
    }

    private func copy(
        of planned: PlannedWidget, in context: WidgetContext, keepChoiceFresh: (() -> any Disposable)?,
        isRecorded: (String) -> Bool
    ) -> Lease<WidgetModel> {
        let isDefault = keepChoiceFresh != nil
        var held: [Lease<LiveSource>] = []
        return (isDefault ? ofDefaults : ofOthers).lease(planned.key) {
            var (definition, feed): (WidgetDefinition, WidgetFeed)
            do {
                let filled = try planned.filled()
                held = zip(filled.sources, 1...).map { source, number in
                    sources.lease(source, defaultName: isDefault ? planned.name(ofSource: number) : nil)
                }
                // In a range that is over, an inherited value would pass for final.
                let predecessors = planned.basis.range?.isPast == true ? nil : latestSources[planned.lineage]
                for (new, old) in zip(held, predecessors ?? []) { new.value.inherit(from: old) }
                latestSources[planned.lineage] = held.map(\.value)
                (definition, feed) = (filled.widget, self.feed(for: filled.widget, from: held.map(\.value)))
            } catch {
                definition = planned.unfilled
                feed = WidgetFeed(
                    blockedBy: planned.lacking.map(\.obstacle) ?? "\(error)", source: planned.lacking?.source,
                    awaitedSince: startOfWaiting(for: definition))
            }
            if !planned.choice.values.isEmpty || planned.lacking != nil { feed.keepChoiceFresh = keepChoiceFresh }
            var context = context
            context.copy = planned.copy(reading: held.map(\.value.definition), isRecorded: isRecorded)
            return WidgetModel(definition, feed: feed, in: context, isDefault: isDefault)
        } end: { [weak self, lineage = planned.lineage] model in
            model.stop()
            if self?.latestSources[lineage]?.first === held.first?.value { self?.latestSources[lineage] = nil }
            held = []
        }
    }

    /// Only a source that is always wanted can be late with its first value.
    private func startOfWaiting(for definition: WidgetDefinition) -> (() -> Timestamp)? {
        let start = services.clock.now()
        return definition.alerts == nil ? nil : { start }
    }
}
