import VitrineBoards
import VitrineJSON
import VitrineRx
import VitrineStore
import VitrineSupport
import VitrineWidgets

/// Watches the widgets that may take the wall over, and keeps the list of those that have.
///
/// Since when, and whether it has been acknowledged, are stored, so that a restart neither forgets nor repeats one.
package final class Takeovers {
    private struct Record: Codable {
        let since: Timestamp
        /// The rows that were critical when it was acknowledged. Nil until it is.
        var acknowledgedRows: [String]?
        /// The rows or series that were last critical, or have not been heard of since they were.
        var culprits: [String]?

        var isAcknowledged: Bool { acknowledgedRows != nil }

        /// A series that has gone for good would hold it for ever, so acknowledging lets go of them.
        var awaited: [String] { isAcknowledged ? [] : culprits ?? [] }
    }

    private final class Watch {
        var latch: TakeoverLatch
        var record: Record?
        /// Since when a row that the acknowledgement does not cover has been critical.
        var worseSince: Duration?
        var storedCulprits: Set<String> = []
        let start: Duration
        let timer = SerialDisposable()

        init(record: Record?, now: Duration) {
            self.record = record
            start = now
            latch = TakeoverLatch(isRaised: record != nil, now: now)
        }

        deinit { timer.dispose() }
    }

    private static let collection = "takeovers"
    private static let mostCulprits = 100
    /// A reading from before a restart may be stale only because the server was down. Its source gets this long.
    private static let firstFetchTime = Duration.seconds(15)

    /// How often a widget is looked at again while this server's own trouble leaves it in doubt.
    private static let secondLook = Duration.milliseconds(500)

    /// The unacknowledged ones, oldest first.
    package let alerts = BehaviorRelay<[TakeoverAlert]>(value: [])

    private let wall: Wall
    private let store: any Store
    private let log: Log
    private var watches: [String: Watch] = [:]
    private let refreshing = SerialDisposable()
    private let disposeBag = DisposeBag()
    private let clock: Clock

    package init(wall: Wall, store: any Store, clock: Clock, log: Log) {
        self.clock = clock
        self.wall = wall
        self.store = store
        self.log = log
        wall.changes.filter { $0.definition.takeover != nil }.subscribe(with: self) { $0.observe($1) }
            .disposed(by: disposeBag)
        wall.membershipChanges.subscribe(with: self) { takeovers, _ in takeovers.refreshSoon() }.disposed(
            by: disposeBag)
        store.recordChanges(in: Self.collection)
            .subscribe(with: self) { $0.follow(try? $1.record?.decode(Record.self), of: $1.key) }.disposed(
                by: disposeBag)
        refreshing.disposed(by: disposeBag)
        for widget in wall.widgets where widget.definition.takeover != nil { observe(widget) }
    }

    /// Gives the wall back until the widget fails anew, or another of its rows does. Nil if it has not taken the wall.
    package func acknowledge(_ id: String) -> Single<Void>? {
        guard var record = watches[id]?.record else { return nil }
        record.acknowledgedRows = wall.widget(id)?.state.criticalFindings.map(\.name) ?? []
        return save(record, for: id).do(onSuccess: { [log] in log.info("The takeover by \(id) was acknowledged.") })
    }

    /// Follows what is stored, which may be another node's doing, so that none repeats what has been acknowledged.
    private func follow(_ record: Record?, of id: String) {
        guard let watch = watches[id], let widget = wall.widget(id) else { return }
        watch.latch.concur(isRaised: record != nil, now: clock.scheduler.now)
        watch.record = watch.latch.isRaised ? record ?? watch.record : nil
        observe(widget)
        refreshSoon()
    }

    private func observe(_ widget: WidgetModel) {
        let (id, now) = (widget.id, clock.scheduler.now)
        let watch =
            watches[id] ?? Watch(record: try? store.records(in: Self.collection)[id]?.decode(Record.self), now: now)
        watches[id] = watch
        // A source that has yet to answer after a restart has not recovered.
        // And a takeover without Redis would hide the last values, with no way to acknowledge it.
        let hasNews = widget.state.reading != .none || widget.state.isStale || widget.isPushed && !widget.isReading
        var isExcused = false
        if !widget.state.isCutOff, hasNews {
            noteCulprits(of: widget, in: watch)
            let isTroubled =
                watch.latch.isRaised
                ? widget.trouble(causedBy: watch.record?.awaited ?? []) != nil
                : widget.trouble != nil && widget.takeoverDelay != nil
            isExcused = isTroubled && !watch.latch.isTroubled && widget.lacksOnlyNews && widget.hasExcuseForAge
            if !isExcused { watch.latch.observe(isTroubled: isTroubled, now: now) }
        }
        let delay = widget.takeoverDelay ?? .zero
        let isWorse = watch.record?.acknowledgedRows.map {
            !Set(widget.state.criticalFindings.map(\.name)).isSubset(of: $0)
        }
        watch.worseSince = isWorse == true ? watch.worseSince ?? now : nil
        if let worseSince = watch.worseSince {
            let renewed = watch.record.map {
                Record(since: $0.since, culprits: widget.state.criticalFindings.map(\.name))
            }
            act(at: worseSince + delay, on: id, isImmediate: delay == .zero) { $0.settle(id, as: renewed) }
        } else if isExcused {
            watch.timer.disposable = clock.scheduler.schedule(after: Self.secondLook) { [weak self, weak widget] in
                if let widget { self?.observe(widget) }
            }
        } else if var deadline = watch.latch.deadline(delay: delay) {
            if widget.isAwaitingFetch { deadline = max(deadline, watch.start + Self.firstFetchTime) }
            act(at: deadline, on: id, isImmediate: delay == .zero && !watch.latch.isRaised) { $0.flip(id) }
        } else {
            watch.timer.disposable = Disposables.create()
        }
        if watch.latch.isRaised { refreshSoon() }
    }

    /// Waits past `deadline` for as long as this server's own trouble may be hiding news, and then a moment more, in
    /// which that news reaches the widget. Unless it `isImmediate`, the action rests on what happened up to the deadline.
    private func act(at deadline: Duration, on id: String, isImmediate: Bool, _ action: @escaping (Takeovers) -> Void) {
        func look(after delay: Duration, wasInDoubt: Bool) {
            watches[id]?.timer.disposable = clock.scheduler.schedule(after: delay) { [self] in
                guard let widget = wall.widget(id) else { return }
                let isInDoubt = widget.isInDoubt || !isImmediate && widget.isBehind(deadline)
                isInDoubt || wasInDoubt ? look(after: Self.secondLook, wasInDoubt: isInDoubt) : action(self)
            }
        }
        look(after: deadline - clock.scheduler.now, wasInDoubt: false)
    }

    private func noteCulprits(of widget: WidgetModel, in watch: Watch) {
        guard var record = watch.record, let verdict = widget.state.verdict else { return }
        let lost = record.awaited.filter(verdict.hasLostSight)
        let culprits = Array(Set(lost + widget.state.criticalFindings.map(\.name)).sorted().prefix(Self.mostCulprits))
        guard culprits != record.culprits ?? [] else { return }
        record.culprits = culprits
        watch.record = record
        // Only a newcomer is worth a write, and nodes that disagree for a moment cannot keep each other writing.
        guard !watch.storedCulprits.isSuperset(of: culprits), watch.storedCulprits.count < 10 * Self.mostCulprits else {
            return
        }
        watch.storedCulprits.formUnion(culprits)
        _ = save(record, for: widget.id).subscribe(onFailure: { _ in })
    }

    private func flip(_ id: String) {
        guard let watch = watches[id] else { return }
        let age = watch.latch.flip(now: clock.scheduler.now)
        let culprits = (wall.widget(id)?.state.criticalFindings ?? []).map(\.name).sorted().prefix(Self.mostCulprits)
        watch.storedCulprits = Set(culprits)
        settle(
            id,
            as: watch.latch.isRaised ? Record(since: clock.now() - age.milliseconds, culprits: Array(culprits)) : nil)
    }

    private func settle(_ id: String, as record: Record?) {
        watches[id]?.record = record
        log.info(record == nil ? "The takeover by \(id) has ended." : "The widget \(id) has taken the wall over.")
        // The wall shows it whether or not it can be stored; the store logs its own failures.
        _ = save(record, for: id).subscribe(onFailure: { _ in })
        refresh()
    }

    private func save(_ record: Record?, for id: String) -> Single<Void> {
        let json = record.flatMap { try? JSON(encoding: $0) }
        // Every node raises the same takeover, and one that is late must not undo an acknowledgement.
        if let json, record?.isAcknowledged == false, !store.records(in: Self.collection).keys.contains(id) {
            return store.addRecord(json, for: id, in: Self.collection)
        }
        return store.setRecord(json, for: id, in: Self.collection)
    }

    /// Not at once, because it gives widgets new states, and this is called while they report one.
    private func refreshSoon() {
        refreshing.disposable = clock.scheduler.schedule(after: .zero) { [weak self] in self?.refresh() }
    }

    private func refresh() {
        var current: [TakeoverAlert] = []
        for (id, watch) in watches {
            guard let widget = wall.widget(id), widget.definition.takeover != nil else {
                watches[id] = nil
                if watch.record != nil { _ = save(nil, for: id).subscribe(onFailure: { _ in }) }
                continue
            }
            widget.setTakeover(watch.record.map { $0.isAcknowledged ? .acknowledged : .active })
            if let record = watch.record, !record.isAcknowledged {
                current.append(TakeoverAlert(widget, since: record.since, culprits: record.awaited))
            }
        }
        current.sort { ($0.since, $0.id) < ($1.since, $1.id) }
        if current != alerts.value { alerts.accept(current) }
    }
}

extension WidgetModel {
    fileprivate var isAwaitingFetch: Bool { !isPushed && state.isStale && state.reading.error == nil }
}
