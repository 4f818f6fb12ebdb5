import VitrineRx
import VitrineSources
import VitrineSupport

/// Where a widget's readings come from: a source, several checks, or pushes.
package struct WidgetFeed {
    let readings: Observable<Reading>
    /// Nil for pushes.
    var traits: SourceTraits?
    package var sources: [LiveSource] = []
    /// Since when it has been waiting for a first value, if that can make it stale.
    var awaitedSince: (() -> Timestamp)?
    /// Its sources, if each of them ages by itself.
    private(set) var checks: CheckGroup?
    /// Whether its widget lacks a variable, and so must show nothing, not even what the file gives it.
    package private(set) var isBlocked = false
    /// Keeps fresh the variables that chose its sources.
    package var keepChoiceFresh: (() -> any Disposable)?

    init(readings: Observable<Reading>, traits: SourceTraits?) { (self.readings, self.traits) = (readings, traits) }

    var staleAfter: Duration? { sources.compactMap(\.staleAfter).max() }
    var sample: Observable<Reading>? { sources.only?.sample }

    func keepFresh() -> any Disposable { Disposables.create(sources.map { $0.keepFresh() }) }
}

extension WidgetFeed {
    package init(pushes: Observable<Reading>, awaitedSince: (() -> Timestamp)? = nil) {
        self.init(readings: pushes, traits: nil)
        self.awaitedSince = awaitedSince
    }

    package init(source: LiveSource, awaitedSince: (() -> Timestamp)?) {
        self.init(readings: source.readings, traits: source.definition.traits)
        (sources, self.awaitedSince) = ([source], awaitedSince)
    }

    /// For a widget that cannot be fetched, since a variable has no value or one that it cannot use. It has the
    /// variable's source, if any, to retry and to go stale by.
    package init(blockedBy cause: String?, source: LiveSource?, awaitedSince: (() -> Timestamp)?) {
        self.init(readings: .just(Reading(error: cause)), traits: SourceTraits())
        (sources, self.awaitedSince, isBlocked) = (source.map { [$0] } ?? [], awaitedSince, true)
    }

    package init(
        checks: [(entry: CheckEntry, source: LiveSource)], staleAfter limit: Duration?, services: WidgetServices
    ) {
        let group = CheckGroup(checks, staleAfter: limit, clock: services.clock, jumps: services.disruptions.jumps)
        self.init(readings: group.readings, traits: SourceTraits())
        (sources, self.checks) = (checks.map(\.source), group)
    }
}
