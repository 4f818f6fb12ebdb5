import VitrineConfig
import VitrineJSON
import VitrineRx
import VitrineStore
import VitrineSupport

/// Takes one notifier through the journal, in order. Its outbox is the changes for it beyond the place that it has
/// stored, so a delivery is stored in the same write as its alert.
final class Courier {
    /// How far it has come, which every node can read.
    private struct Progress: Codable, Equatable {
        /// The number of the last change that is done with.
        var sent = 0
        /// The last in the notice that is under way, so that it is the same notice at every attempt.
        var sending: Int?
        /// Why the last attempt failed.
        var failure: String?
    }

    private static let collection = "deliveries"
    /// People's messages wait for a lull: a short one after a lone change, and a longer one in a wave, since checks
    /// that fail together are not all made at the same moment.
    private static let lulls = (lone: Duration.seconds(2), wave: Duration.seconds(5), longest: Duration.seconds(45))
    private static let backOff = (first: Duration.seconds(1), longest: Duration.seconds(60))
    private static let longestRetryAfter = Duration.seconds(3600)
    /// A notice that is refused for what it says, this often in a row, must not hold up the rest for ever.
    private static let mostRefusals = 10

    let name: String
    let definition: NotifierDefinition
    var failure: String? { progress.failure }
    private(set) var counts = (sent: 0, failed: 0, dropped: 0)
    var waitingCount: Int { waiting.count }

    private let journal: AlertJournal
    private let store: any Store
    private let context: NotifierContext
    private let surroundings: () -> (origin: Notice.Origin, redactor: Redactor)
    private let log: Log
    private let didChange: () -> Void
    private var progress: Progress
    private var isProgressStored = true
    private var waiting: ArraySlice<AlertChange> = []
    /// The journal as far as `waiting` was taken from it.
    private var seen = (number: 0, count: 0)
    private var isOnDuty = false
    /// Whether an attempt is under way, or is being waited for after a failure.
    private var isBusy = false
    private var gatheringSince: Duration?
    private var inARow = (failures: 0, refusals: 0)
    private let work = SerialDisposable()
    private let disposeBag = DisposeBag()

    private var scheduler: any SchedulerType { context.clock.scheduler }

    init(
        _ name: String, _ definition: NotifierDefinition, journal: AlertJournal, store: any Store,
        context: NotifierContext, log: Log, surroundings: @escaping () -> (origin: Notice.Origin, redactor: Redactor),
        didChange: @escaping () -> Void
    ) {
        (self.name, self.definition, self.journal, self.store) = (name, definition, journal, store)
        (self.context, self.log, self.surroundings, self.didChange) = (context, log, surroundings, didChange)
        progress = (try? store.records(in: Self.collection)[name]?.decode(Progress.self)) ?? Progress()
        collect()
        journal.changes.subscribe(with: self) { courier, _ in
            if !courier.isProgressStored { courier.storeProgress() }
            if courier.collect() { courier.gather() }
        }
        .disposed(by: disposeBag)
        store.recordChanges(in: Self.collection).filter { $0.key == name }
            .compactMap { try? $0.record?.decode(Progress.self) }.subscribe(with: self) { $0.follow($1) }
            .disposed(by: disposeBag)
        work.disposed(by: disposeBag)
    }

    /// What is waiting is sent at once, whatever back-off an earlier run or another node had come to.
    func setOnDuty(_ isOnDuty: Bool) {
        guard isOnDuty != self.isOnDuty else { return }
        (self.isOnDuty, isBusy, gatheringSince, work.disposable) = (isOnDuty, false, nil, Disposables.create())
        collect()
        send()
    }

    /// Tells whether there is anything new.
    @discardableResult
    private func collect() -> Bool {
        let (ledger, before) = (journal.ledger, waiting.last?.number ?? 0)
        let fresh = ledger.changes(after: seen.number)
        let isDue = { [name, sent = progress.sent] (change: AlertChange) in
            change.number > sent && change.recipients.contains(name)
        }
        if ledger.changes.count == seen.count + fresh.count {
            waiting += fresh.filter(isDue)
        } else {
            let expected = waiting.count + fresh.count(where: isDue)
            waiting = ledger.changes.filter(isDue)[...]
            if isOnDuty { noteDropped(expected - waiting.count, "its outbox is full") }
        }
        seen = (ledger.lastNumber, ledger.changes.count)
        didChange()
        return waiting.last?.number ?? 0 > before
    }

    private func follow(_ stored: Progress) {
        // On duty, this is only the echo of its own writes.
        guard stored.sent > progress.sent || !isOnDuty && stored.sent == progress.sent else { return }
        advance(to: stored)
    }

    private func advance(to next: Progress) {
        progress = next
        waiting = waiting.drop { $0.number <= next.sent }
        if waiting.isEmpty { waiting = [] }
        didChange()
    }

    /// It goes on whether or not that can be stored, at worst to send something twice.
    private func save(_ next: Progress) {
        guard next != progress else { return }
        advance(to: next)
        storeProgress()
    }

    /// A place beyond the stored journal would pass over the alerts that get those numbers after a crash.
    private func storeProgress() {
        isProgressStored = isOnDuty && journal.isStored
        guard isProgressStored else { return }
        _ = store.setRecord(try? JSON(encoding: progress), for: name, in: Self.collection).subscribe(onFailure: {
            [weak self] _ in self?.isProgressStored = false
        })
    }

    private func gather() {
        guard isOnDuty, !isBusy, !waiting.isEmpty else { return }
        guard definition.notifier.isForPeople else { return send() }
        let since = gatheringSince ?? scheduler.now
        gatheringSince = since
        let lull = min(
            waiting.count > 1 ? Self.lulls.wave : Self.lulls.lone, since + Self.lulls.longest - scheduler.now)
        work.disposable = scheduler.schedule(after: lull) { [weak self] in self?.send() }
    }

    private func send() {
        (isBusy, gatheringSince) = (false, nil)
        guard isOnDuty, let first = waiting.first else { return }
        let bound = definition.notifier.isForPeople ? progress.sending ?? .max : first.number
        let others = waiting.dropFirst().prefix { $0.number <= bound }
        let last = others.last?.number ?? first.number
        if definition.notifier.isForPeople { save(Progress(sent: progress.sent, sending: last, failure: failure)) }
        let ((origin, redactor), attempt) = (surroundings(), SingleAssignmentDisposable())
        (isBusy, work.disposable) = (true, attempt)
        attempt.setDisposable(
            definition.send(Notice(first, and: others, from: origin), in: context, redactor: redactor).subscribe(
                with: self, onSuccess: { courier, _ in courier.succeed(through: last) },
                onFailure: { $0.fail(through: last, $1 as? Refusal ?? Refusal(description: "\($1)")) }))
    }

    private func succeed(through last: Int) {
        if failure != nil { log.info("Notifier \(name) has recovered.") }
        (counts.sent, inARow) = (counts.sent + 1, (0, 0))
        save(Progress(sent: last))
        // In a turn of its own, since a notifier may answer on the spot.
        work.disposable = scheduler.schedule(after: .zero) { [weak self] in
            self?.isBusy = false
            self?.gather()
        }
    }

    private func fail(through last: Int, _ refusal: Refusal) {
        if inARow.failures == 0 { log.warning("Notifier \(name) is failing: \(refusal)") }
        counts.failed += 1
        inARow = (inARow.failures + 1, refusal.isOfContent ? inARow.refusals + 1 : 0)
        var next = Progress(sent: progress.sent, sending: progress.sending, failure: refusal.description)
        if inARow.refusals >= Self.mostRefusals {
            noteDropped(waiting.count { $0.number <= last }, "they were refused \(Self.mostRefusals) times")
            (next.sent, next.sending, inARow.refusals) = (last, nil, 0)
        }
        save(next)
        let backOff = min(Self.backOff.first * (1 << min(inARow.failures - 1, 10)), Self.backOff.longest)
        let wait = max(backOff, min(refusal.retryAfter ?? .zero, Self.longestRetryAfter))
        work.disposable = scheduler.schedule(after: wait) { [weak self] in self?.send() }
    }

    private func noteDropped(_ count: Int, _ why: String) {
        guard count > 0 else { return }
        counts.dropped += count
        log.warning("Notifier \(name) has dropped \(count) of its deliveries, since \(why).")
    }
}
