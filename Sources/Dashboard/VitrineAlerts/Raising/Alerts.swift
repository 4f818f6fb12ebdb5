import VitrineBoards
import VitrineRx
import VitrineStore
import VitrineSupport
import VitrineWidgets

/// Watches the widgets that have alerts, and writes what is due to the journal. Every node does, since only the one
/// that follows a file can tell that it has gone stale.
package final class Alerts {
    /// An open alert with the value that it has now.
    package struct Open {
        package let alert: Alert
        /// Whether it is well again, but not yet for long enough.
        package let isRecovering: Bool
        /// Whether its series or its copy has vanished, so that acknowledging ends it.
        package let isGone: Bool
        package let silenceReason: String?
    }

    /// A wall clock may be set, so a long wait is taken in parts.
    private static let longestWait = Duration.seconds(60)

    private let wall: Wall
    private let journal: AlertJournal
    private let silences: Silences
    private let store: any Store
    private let hasPeers: Bool
    private let clock: Clock
    private let log: Log
    /// Nil until there is a configuration, without which every widget would seem to have been removed.
    private var policy: ((AlertRule) -> AlertPolicy)?
    private var isSender = false
    private var watches: [String: (watch: AlertWatch, timer: DisposeBag)] = [:]
    /// Widgets that this node has found removed. It ends their alerts once, since another node may still have them.
    private var removed: Set<String> = []
    private var awaitingReview: Set<String> = []
    private var isReviewPlanned = false
    private let timer = SerialDisposable()
    private let disposeBag = DisposeBag()

    init(
        wall: Wall, journal: AlertJournal, silences: Silences, store: any Store, hasPeers: Bool,
        isSender: Observable<Bool>, clock: Clock, log: Log
    ) {
        (self.wall, self.journal, self.silences, self.store) = (wall, journal, silences, store)
        (self.hasPeers, self.clock, self.log) = (hasPeers, clock, log)
        wall.changes.filter { $0.definition.alerts != nil }.subscribe(with: self) { $0.observe($1) }
            .disposed(by: disposeBag)
        journal.changes.subscribe(with: self) { $0.review($1) }.disposed(by: disposeBag)
        let duty = isSender.do(onNext: { [weak self] in self?.isSender = $0 }).map { _ in }
        Observable.merge(wall.membershipChanges, silences.changes, duty)
            .subscribe(with: self) { alerts, _ in alerts.reviewAll() }.disposed(by: disposeBag)
        timer.disposed(by: disposeBag)
    }

    /// Call it once the wall has that configuration.
    func apply(_ policy: @escaping (AlertRule) -> AlertPolicy) {
        self.policy = policy
        reviewAll()
    }

    /// The newest first.
    package var open: [Open] {
        journal.ledger.open.flatMap { id, alerts in
            let watched = watched(id)
            let assessment = watched.map { Assessment($0.widget, least: $0.policy.level) }
            let silence = silences.cover(of: id)
            return alerts.map { row, stored in
                var alert = stored.updated(from: assessment)
                let reason = silence.reason(for: row)
                alert.isSilenced = reason != nil
                return Open(
                    alert: alert, isRecovering: watches[id]?.watch.isRecovering(row) == true,
                    isGone: assessment?.isGone(row) ?? true, silenceReason: reason)
            }
        }
        .sorted { ($1.alert.since, $0.alert.fault.title) < ($0.alert.since, $1.alert.fault.title) }
    }

    /// Acknowledges the open alerts that `isMeant` picks. Nil if there are none.
    package func acknowledge(by person: String, where isMeant: @escaping (Alert) -> Bool) -> Single<Void>? {
        let meant = { [journal] in journal.ledger.open.values.flatMap(\.values).filter(isMeant) }
        guard !meant().isEmpty else { return nil }
        return commit { [self] in
            meant().compactMap { alert in
                let (id, row) = (alert.subject.widget, alert.subject.row)
                let assessment = watched(id).map { Assessment($0.widget, least: $0.policy.level) }
                // One that has gone for good would stay open for ever.
                guard assessment?.isGone(row) == false else {
                    return alert.resolved(at: clock.now(), because: "It is gone, and \(person) has acknowledged that.")
                }
                return alert.state == .raised ? alert.updated(from: assessment).acknowledged(by: person) : nil
            }
        }
        .map { _ in }
    }

    private func watched(_ id: String) -> (widget: WidgetModel, policy: AlertPolicy)? {
        guard let widget = wall.widget(id), let rule = widget.definition.alerts, let policy else { return nil }
        return (widget, policy(rule))
    }

    private func watch(for id: String) -> AlertWatch {
        if let known = watches[id] { return known.watch }
        let watch = AlertWatch(clock: clock, hasPeers: hasPeers)
        watches[id] = (watch, DisposeBag())
        return watch
    }

    private func observe(_ widget: WidgetModel) {
        guard let (_, policy) = watched(widget.id) else { return }
        let watch = watch(for: widget.id)
        watch.observe(widget, under: policy, in: journal.ledger, isNews: true)
        if !watch.isIdle || storedTakeover(of: widget.id) != nil { review([widget.id]) }
    }

    // MARK: Reviews

    private func reviewAll() {
        let watched = wall.configuredWidgets.filter { $0.definition.alerts != nil }.map(\.id)
        let stored = store.records(in: StoredTakeover.collection).keys
        review(Set(watched).union(watches.keys).union(journal.ledger.open.keys).union(stored))
    }

    /// Never at once, because a review gives widgets new states, and this is called while they report one.
    private func review(_ ids: Set<String>, after delay: Duration = .zero) {
        awaitingReview.formUnion(ids)
        guard !isReviewPlanned, policy != nil, !awaitingReview.isEmpty else { return }
        isReviewPlanned = true
        timer.disposable = clock.scheduler.schedule(after: delay) { [weak self] in self?.commitReview() }
    }

    private func commitReview() {
        var reviewed: Set<String> = []
        let committing = commit { [self] in
            // What was decided in vain, because another node came first, is decided again.
            awaitingReview.formUnion(reviewed)
            var changes: [AlertChange] = []
            while case let room = AlertJournal.mostInOneCommit - changes.count, room > 0,
                let id = awaitingReview.popFirst()
            {
                reviewed.insert(id)
                changes += dueChanges(of: id, limit: room)
            }
            return changes
        }
        _ = committing.subscribe { [weak self] result in
            guard let self else { return }
            isReviewPlanned = false
            guard case .success = result else { return review(reviewed, after: .milliseconds(500)) }
            reviewed.forEach(settle)
            review([])
        }
    }

    private func commit(_ decide: @escaping () -> [AlertChange]) -> Single<[AlertChange]> {
        journal.commit(decide).do(onSuccess: { [log] changes in
            for change in changes where [.raised, .worsened, .acknowledged, .resolved].contains(change.kind) {
                log.info("Alert \(change.alert.id) of \(change.alert.subject.widget): \(change.alert.headline).")
            }
        })
    }

    private func dueChanges(of id: String, limit: Int) -> [AlertChange] {
        let ledger = journal.ledger
        let open = (ledger.open[id] ?? [:]).values.sorted { ($0.since, $0.id) < ($1.since, $1.id) }
        guard let (widget, policy) = watched(id) else { return Array(endings(of: open, id).prefix(limit)) }
        let (watch, silence, now) = (watch(for: id), silences.cover(of: id), clock.now())
        let assessment = watch.observe(widget, under: policy, in: ledger, isNews: false)
        if open.isEmpty, let stored = storedTakeover(of: id), let assessment {
            let inherited = stored.alerts(of: widget, assessment, in: ledger, under: policy)
            if !inherited.isEmpty { return inherited }
        }
        var changes = watch.decide(on: widget, assessment, under: policy, in: ledger, limit: limit) {
            silence.reason(for: $0) != nil
        }
        var waits = [watch.nextLook.map { $0 - clock.scheduler.now }]
        if isSender, assessment != nil {
            let changed = Set(changes.map(\.alert.id))
            for alert in open where changes.count < limit && !changed.contains(alert.id) {
                let row = alert.subject.row
                let upkeep = alert.upkeep(
                    isSilenced: silence.reason(for: row) != nil, isRecovering: watch.isRecovering(row), under: policy,
                    at: now)
                if let upkeep {
                    changes.append(.init(upkeep.kind, upkeep.alert.updated(from: assessment), to: upkeep.recipients))
                }
            }
            waits += open.map { $0.nextReminder(under: policy).flatMap { $0 > now ? .milliseconds($0 - now) : nil } }
        }
        watches[id]?.timer = DisposeBag()
        if let wait = waits.compactMap(\.self).min() {
            let look = clock.scheduler.schedule(after: min(wait, Self.longestWait)) { [weak self] in self?.review([id])
            }
            watches[id]?.timer.insert(look)
        }
        return changes
    }

    /// For a widget that has no alerts now, or is not running.
    private func endings(of open: [Alert], _ id: String) -> [AlertChange] {
        let definition = wall.definition(of: WidgetCopy.widgetID(of: id))
        guard definition?.alerts == nil else {
            // The copies of a repeat are missing until its variable has been fetched. One that has left was acknowledged.
            let left = watches[id] == nil ? [] : open.filter { $0.state == .acknowledged }
            return left.map { $0.resolved(at: clock.now(), because: "It has left its board's default choice.") }
        }
        guard !removed.contains(id) else { return [] }
        let isConfigured = definition != nil && wall.pushedBoard.widget(id) == nil
        let why =
            isConfigured ? "Its widget's alerts were turned off." : "Its widget was removed from the configuration."
        return open.map { $0.resolved(at: clock.now(), because: why) }
    }

    /// Brings a widget's marks and this node's memory of it in step with the journal.
    private func settle(_ id: String) {
        let open = journal.ledger.open[id] ?? [:]
        let widget = watched(id)?.widget
        let isRemoved = wall.definition(of: WidgetCopy.widgetID(of: id))?.alerts == nil
        if !isRemoved { removed.remove(id) } else if open.isEmpty, hasPeers { removed.insert(id) }
        if widget == nil, open.isEmpty { watches[id] = nil }
        if storedTakeover(of: id) != nil, isRemoved || !open.isEmpty || widget?.hasNews == true {
            _ = store.setRecord(nil, for: id, in: StoredTakeover.collection).subscribe(onFailure: { _ in })
        }
        let silence = silences.cover(of: id)
        widget?.setSilenced(([nil] + open.keys).contains { silence.reason(for: $0) != nil })
        widget?.awaitsAcknowledgement.accept(open.values.contains { $0.state == .raised })
    }

    private func storedTakeover(of id: String) -> StoredTakeover? {
        try? store.records(in: StoredTakeover.collection)[id]?.decode(StoredTakeover.self)
    }
}

extension Alert {
    /// With its present title, value and cause, if it is failing for the same reason.
    fileprivate func updated(from assessment: Assessment?) -> Alert {
        guard let present = assessment?.fault(of: subject.row), present.reason == fault.reason else { return self }
        var alert = self
        alert.fault = present
        return alert
    }
}
