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
    private var watches: [String: AlertWatch] = [:]
    private var looks: [String: DisposeBag] = [:]
    /// The widgets that it has had, or that had alerts when it started. Any other may be new to the other nodes.
    private var familiar: Set<String> = []
    private var isAlone = false
    private var awaitingReview: Set<String> = []
    private var isReviewPlanned = false
    private let timer = SerialDisposable()
    private let disposeBag = DisposeBag()

    init(
        wall: Wall, journal: AlertJournal, silences: Silences, store: any Store, peers: any Peers,
        isSender: Observable<Bool>, clock: Clock, log: Log
    ) {
        (self.wall, self.journal, self.silences, self.store) = (wall, journal, silences, store)
        (self.hasPeers, self.clock, self.log) = (peers.name != nil, clock, log)
        wall.changes.filter { $0.definition.alerts != nil }.subscribe(with: self) { $0.observe($1) }
            .disposed(by: disposeBag)
        journal.changes.subscribe(with: self) { $0.review($1) }.disposed(by: disposeBag)
        let duty = isSender.do(onNext: { [weak self] in self?.isSender = $0 }).map { _ in }
        let company = peers.others.do(onNext: { [weak self] in self?.isAlone = $0.isEmpty }).map { _ in }
        Observable.merge(wall.membershipChanges, silences.changes, duty, company)
            .subscribe(with: self) { alerts, _ in alerts.reviewAll() }.disposed(by: disposeBag)
        timer.disposed(by: disposeBag)
    }

    /// Call it once the wall has that configuration.
    func apply(_ policy: @escaping (AlertRule) -> AlertPolicy) {
        if self.policy == nil { familiar = Set(journal.ledger.open.keys) }
        self.policy = policy
        reviewAll()
    }

    /// Those of the widgets that have alerts.
    var watchedIDs: [String] { wall.configuredWidgets.filter { $0.definition.alerts != nil }.map(\.id) }

    /// The names of those that the alerts of these widgets go to.
    package func notifiers(of widgets: [WidgetModel]) -> Set<String> {
        Set(widgets.compactMap(\.definition.alerts).flatMap { policy?($0).notifiers ?? [] })
    }

    /// The newest first.
    package var open: [Open] {
        journal.ledger.open.flatMap { id, alerts in
            let assessment = assessment(of: id)
            let silence = silences.cover(of: id)
            return alerts.map { row, stored in
                var alert = stored.updated(from: assessment)
                let reason = silence.reason(for: row)
                alert.isSilenced = reason != nil
                return Open(
                    alert: alert, isRecovering: watches[id]?.isRecovering(row) == true,
                    isGone: assessment?.isGone(row) ?? true, silenceReason: reason)
            }
        }
        .sorted { ($1.alert.since, $0.alert.fault.title) < ($0.alert.since, $1.alert.fault.title) }
    }

    /// Acknowledges the open alerts that `isMeant` picks. Nil if there are none.
    func acknowledge(by person: String, where isMeant: @escaping (Alert) -> Bool) -> Single<Void>? {
        guard journal.ledger.open.values.contains(where: { $0.values.contains(where: isMeant) }) else { return nil }
        return commit { [self] in
            journal.ledger.open.flatMap { id, alerts in
                acknowledgements(of: alerts.values.filter(isMeant), on: id, by: person)
            }
        }
        .map { _ in }
    }

    private func acknowledgements(of alerts: [Alert], on id: String, by person: String) -> [AlertChange] {
        guard !alerts.isEmpty else { return [] }
        let assessment = assessment(of: id)
        return alerts.compactMap { alert in
            // One that has gone for good would stay open for ever.
            guard assessment?.isGone(alert.subject.row) == false else {
                return alert.resolved(at: clock.now(), because: "It is gone, and \(person) has acknowledged that.")
            }
            return alert.state == .raised ? alert.updated(from: assessment).acknowledged(by: person) : nil
        }
    }

    private func assessment(of id: String) -> Assessment? {
        watched(id).map { Assessment($0.widget, least: $0.policy.level) }
    }

    private func watched(_ id: String) -> (widget: WidgetModel, policy: AlertPolicy)? {
        guard let widget = wall.widget(id), let rule = widget.definition.alerts, let policy else { return nil }
        return (widget, policy(rule))
    }

    private func watch(for id: String) -> AlertWatch {
        if let known = watches[id] { return known }
        let watch = AlertWatch(clock: clock, hasPeers: hasPeers)
        familiar.insert(id)
        watches[id] = watch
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
        let stored = store.records(in: StoredTakeover.collection).keys
        review(Set(watchedIDs).union(watches.keys).union(journal.ledger.open.keys).union(stored))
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
        let endings = open.compactMap { alert in ending(of: alert).map { alert.resolved(at: clock.now(), because: $0) }
        }
        looks[id] = nil
        guard endings.isEmpty, let policy = rule(of: id).flatMap({ self.policy?($0) }) else {
            return Array(endings.prefix(limit))
        }

        let (silence, now) = (silences.cover(of: id), clock.now())
        let isSilenced = { (row: String?) in silence.reason(for: row) != nil }
        var (changes, waits, assessment) = ([AlertChange](), [Duration?](), Assessment?.none)
        if let widget = wall.widget(id) {
            let watch = watch(for: id)
            assessment = watch.observe(widget, under: policy, in: ledger, isNews: false)
            if open.isEmpty, let stored = storedTakeover(of: id), let assessment {
                changes = stored.alerts(of: widget, assessment, in: ledger, under: policy)
            }
            if changes.isEmpty {
                changes = watch.decide(
                    on: widget, assessment, under: policy, in: ledger, limit: limit, isSilenced: isSilenced)
            }
            waits.append(watch.nextLook.map { $0 - clock.scheduler.now })
        }
        // One that is about to be heard of may turn out to be well.
        if isSender, assessment != nil || wall.widget(id) == nil {
            let changed = Set(changes.map(\.alert.id))
            for alert in open where changes.count < limit && !changed.contains(alert.id) {
                let (row, watch) = (alert.subject.row, watches[id])
                let upkeep = alert.upkeep(
                    isSilenced: isSilenced(row), isRecovering: watch?.isRecovering(row) == true, under: policy, at: now)
                changes +=
                    upkeep.map { [AlertChange($0.kind, $0.alert.updated(from: assessment), to: $0.recipients)] } ?? []
            }
            waits += open.map { $0.nextReminder(under: policy).flatMap { $0 > now ? .milliseconds($0 - now) : nil } }
        }
        looks[id] = waits.compactMap(\.self).min().map { wait in
            DisposeBag(
                disposing: clock.scheduler.schedule(after: min(wait, Self.longestWait)) { [weak self] in
                    self?.review([id])
                })
        }
        return changes
    }

    private func rule(of id: String) -> AlertRule? { wall.definition(of: WidgetCopy.widgetID(of: id))?.alerts }

    /// Why an alert has lost what it was about, if it has.
    private func ending(of alert: Alert) -> String? {
        let (id, base) = (alert.subject.widget, WidgetCopy.widgetID(of: alert.subject.widget))
        guard rule(of: id) != nil else {
            guard isAlone || familiar.contains(id) else { return nil }
            let isConfigured = wall.definition(of: base) != nil && wall.pushedBoard.widget(id) == nil
            return isConfigured
                ? "Its widget's alerts were turned off." : "Its widget was removed from the configuration."
        }
        let left = "It has left its board's default choice."
        // Another host's good value is no recovery.
        if let widget = wall.widget(id) {
            return !widget.feed.isBlocked && widget.historyID != alert.about ? left : nil
        }
        let running = wall.widgets(answeringTo: base).filter { !$0.feed.isBlocked }
        if running.contains(where: { ($0.id == base) != (id == base) }) { return "Its widget's repeat was changed." }
        // The copies of a repeat are missing until its variable has been fetched. One that has left was acknowledged.
        return watches[id] != nil && alert.state == .acknowledged ? left : nil
    }

    /// Brings a widget's marks and this node's memory of it in step with the journal.
    private func settle(_ id: String) {
        let open = journal.ledger.open[id] ?? [:]
        let widget = watched(id)?.widget
        let isRemoved = rule(of: id) == nil
        if widget == nil, open.isEmpty {
            watches[id] = nil
            familiar.remove(id)
        }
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
