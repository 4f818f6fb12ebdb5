import VitrineConfig
import VitrineFormats
import VitrineRx
import VitrineSupport

/// One running source, shared by every widget and viewer that uses it.
public final class LiveSource {
    /// Gives one of the sources that a composite is made of, with its name.
    package typealias MemberLookup = (SourceDefinition, String) -> Lease<LiveSource>?

    /// What `/metrics` tells of a source. Each update of a stream counts as a fetch.
    package struct Figures: Equatable, Sendable {
        package var fetches = 0
        package var failures = 0
        package var lastDuration: Duration?
    }

    /// A fetch that is this late has been held up, and not just been given its turn.
    package static let usualDelay = Duration.seconds(1)
    private static let longestError = 400

    package let definition: SourceDefinition
    /// Its definition's, which takes a while to work out.
    package let storageKey: String
    /// The age at which a value has missed a fetch. Nil where values come at no set pace.
    public let staleAfter: Duration?
    package private(set) var figures = Figures()

    /// The names that the configuration gives it.
    package var names: [String] = []
    package var redactor: Redactor

    private let pipeline: Pipeline
    private let services: SourceServices
    private let onFreshReading: (String, Reading) -> Void
    private let current = BehaviorRelay(value: Reading.none)
    private let sampled = BehaviorRelay(value: Reading.none)
    private let catchingUp = BehaviorRelay(value: false)
    private let catchUpTimer = SerialDisposable()

    private var disposeBag = DisposeBag()
    private lazy var runner = Runner(pipeline) { [weak self] in self?.record($0) }
    private lazy var lease = SourceLease(definition, runner: runner, peers: services.peers) { [weak self] in
        if let self, let latest { services.peers.offer(latest.json, of: storageKey) }
    }
    /// The last that any node has made of the source.
    private var latest: SharedFetch? { didSet { publish() } }
    private var absence: String? { didSet { publish() } }
    /// The time of the value that an earlier run had stored.
    private var restoredTime: Timestamp?
    /// When a fetch last ended, in the scheduler's time.
    private var heardAt: Duration?

    package init(
        _ definition: SourceDefinition, services: SourceServices, redactor: Redactor,
        members: @escaping MemberLookup = { _, _ in nil },
        onFreshReading: @escaping (String, Reading) -> Void
    ) {
        self.definition = definition
        self.services = services
        self.redactor = redactor
        self.onFreshReading = onFreshReading
        (storageKey, staleAfter) = (definition.storageKey, definition.staleAfter)
        let context = SourceContext(
            services: services, timeout: definition.timeout, cadence: definition.cadence, redactor: redactor)
        pipeline = Pipeline(definition: definition, context: context, member: members)
        pipeline.sample?.subscribe(
            with: self, onSuccess: { $0.sampled.accept($1) },
            onFailure: { $0.sampled.accept(Reading(error: $0.sentence(for: $1), isSample: true)) }
        )
        .disposed(by: disposeBag)
        services.peers.sharedReadings(of: storageKey).compactMap(SharedFetch.init)
            .subscribe(with: self, onNext: { $0.follow($1) }).disposed(by: disposeBag)
        lease.absence.subscribe(with: self, onNext: { $0.absence = $1 }).disposed(by: disposeBag)
    }

    /// The current reading, and then the result of every fetch. Subscribing fetches nothing: see ``keepFresh()``.
    public var readings: Observable<Reading> { current.asObservable() }

    /// The latest.
    public var reading: Reading { current.value }

    /// Whether its value is what an earlier run had stored, which need not be the last that that run saw.
    package var isRestored: Bool { restoredTime != nil && restoredTime == reading.time }

    /// Its built-in sample, if it names one. With `jq`, the first reading is empty for a moment after the source is made.
    package var sample: Observable<Reading>? { definition.sample == nil ? nil : sampled.asObservable() }

    /// For how long before its value's time an outage of the network could have spoiled that. Nil if none can.
    package var exposure: Duration? {
        if isPolled { return latest.map { .milliseconds($0.end - $0.start) } }
        return definition.traits.heartbeat.map { min($0.period, Disruptions.longestAftermath) }
    }

    /// Keeps the source on its schedule until disposed of. With no such demand it contacts nothing.
    public func keepFresh() -> Disposable {
        // A fetch that was cancelled leaves it catching up, with a deadline that no longer fits.
        if runner.isOverdue, !catchingUp.value || services.servesViewersOnly {
            catchingUp.accept(true)
            // A stream may stay silent, and another node may be the one that reads it.
            catchUpTimer.disposable = services.clock.scheduler.schedule(after: definition.timeout + .seconds(1)) {
                [weak self] in
                self?.catchingUp.accept(false)
            }
        }
        return lease.addDemand()
    }

    /// True from when an idle source is wanted again until it has answered, since its reading may be long outdated.
    public var isCatchingUp: Observable<Bool> { catchingUp.asObservable() }

    /// A person's Retry: fetches now, or as soon as the last attempt is a moment ago.
    public func refresh() { lease.refresh() }

    /// Fetches what has just changed, of which a fetch that is under way may know nothing.
    package func refreshAfterChange() {
        guard isPolled, pipeline.context.progress.fetchesUnderWay > 0 else { return refresh() }
        _ = readings.skip(1).take(1).subscribe(with: self) { source, _ in source.refresh() }
    }

    package func stop() {
        lease.stop()
        catchUpTimer.dispose()
        catchingUp.accept(false)
        disposeBag = DisposeBag()
    }

    /// Seeds it with what an earlier run had stored under its `storageKey`, unless it has a value by now.
    package func restore(_ stored: Reading) {
        guard reading.value == nil, stored.value != nil, let time = stored.time, !stored.isSample else { return }
        runner.restored(age: .milliseconds(services.clock.now()) - .milliseconds(time))
        restoredTime = time
        var restored = stored
        restored.error = latest?.reading.error
        latest = SharedFetch(reading: restored, start: time, end: time)
    }

    /// Shows another source's last value until it has one of its own, which it still fetches at once.
    package func inherit(from predecessor: LiveSource) {
        guard latest == nil, predecessor.reading.value != nil else { return }
        latest = predecessor.latest
    }

    package func fetchOnce() -> Single<Reading> {
        var first = pipeline.attempts().take(1).asSingle()
        // Each step of a fetch has its own deadline, but an open stream may stay silent for ever.
        if definition.isStreaming {
            let patience = definition.timeout * 2
            first = first.failing(after: patience + .seconds(1), on: services.clock.scheduler) {
                SourceError(inconclusive: "The source gave no value within \(patience.inWords).")
            }
        }
        return first.map { [self] in redacted(try $0.result.get()) }.catch { [self] in
            .error(($0 as? SourceError)?.isInconclusive == true ? $0 : SourceError(sentence(for: $0)))
        }
    }

    private func record(_ outcome: Outcome) {
        figures.fetches += 1
        figures.lastDuration = outcome.duration
        let subject = "Source \(names.joined(separator: ", "))"
        let end = services.clock.now()
        let start = end - outcome.duration.milliseconds
        switch outcome.result {
        case .success(let fresh):
            if reading.error != nil { services.log.info("\(subject) has recovered.") }
            accept(SharedFetch(reading: redacted(fresh), start: start, end: end))
        case .failure(let error):
            figures.failures += 1
            var failed = reading
            failed.error = sentence(for: error)
            if reading.error == nil { services.log.warning("\(subject) is failing: \(sentence(for: error))") }
            accept(
                SharedFetch(
                    reading: failed, start: start, end: end, retryAfter: (error as? SourceError)?.retryAfter,
                    isHindered: outcome.isHindered))
        }
        if let latest { services.peers.share(latest.json, of: storageKey) }
    }

    private func follow(_ fetch: SharedFetch) {
        // A Redis that has gone back to a snapshot may be behind what this node had stored.
        if heardAt == nil, let restored = latest, fetch.end < restored.end, restored.end <= services.clock.now() {
            return services.peers.share(restored.json, of: storageKey)
        }
        runner.follow(fetch, at: services.clock.now())
        accept(fetch)
    }

    private func accept(_ fetch: SharedFetch) {
        heardAt = services.clock.scheduler.now
        latest = fetch
        if catchingUp.value {
            catchUpTimer.disposable = Disposables.create()
            catchingUp.accept(false)
        }
        guard fetch.reading.isSound else { return }
        for name in names { onFreshReading(name, fetch.reading) }
    }

    private func publish() {
        var reading = latest?.reading ?? .none
        reading.error = absence ?? reading.error
        current.accept(reading)
    }

    private func redacted(_ reading: Reading) -> Reading {
        var reading = reading
        reading.warning = reading.warning.map { sentence(for: SourceError($0)) }
        return reading
    }

    /// Shortened only after redaction, which would not know half a secret.
    private func sentence(for error: any Error) -> String {
        let text = redactor.redact(error is FormatError ? "The data cannot be read: \(error)." : "\(error)")
        let scalars = text.unicodeScalars
        guard scalars.count <= Self.longestError else { return String(scalars.prefix(Self.longestError)) + "…" }
        return text
    }
}

// Whose fault it is that there is no newer reading.
extension LiveSource {
    /// Whether it is fetched at times of this server's choosing, rather than when it has news.
    package var isPolled: Bool { !definition.isStreaming && absence == nil }

    /// Whether the other side has failed so often in a row that no trouble of ours explains an old value.
    package var keepsFailing: Bool { runner.timetable.failuresInARow >= 3 }

    /// Whether this server has kept its next reading back for longer than `patience`: by a queue, a shortage or a
    /// disruption, or because no node has fetched it.
    package func isHeldUp(longerThan patience: Duration) -> Bool {
        guard absence == nil else { return false }
        let (now, progress) = (services.clock.scheduler.now, pipeline.context.progress)
        guard isPolled else {
            // Only the node that follows a stream can tell its silence from that node's own trouble.
            let isWaiting = progress.fetchesUnderWay > 0 && heardAt.map { now - $0 > patience } ?? true
            return !lease.isOnDuty || isWaiting || latest?.isHindered == true && !isSilentSinceOpening
        }
        guard latest?.isHindered != true else { return true }
        guard let due = runner.timetable.due, due <= now else { return false }
        guard let heardAt, heardAt >= services.disruptions.lastEnd else { return true }
        return (progress.waitingSince ?? now) - due > patience
    }

    /// Whether it is a stream that this node opened less than that long ago, and that has yet to say anything.
    package func isSilentSinceOpening(lessThan time: Duration) -> Bool {
        isSilentSinceOpening && services.clock.scheduler.now < (runner.timetable.lastStart ?? .zero) + time
    }

    private var isSilentSinceOpening: Bool {
        definition.isStreaming && runner.timetable.lastStart.map { start in heardAt.map { $0 < start } ?? true } == true
    }
}
