import VitrineConfig
import VitrineLoop
import VitrineRx

/// One running source, shared by every widget and viewer that uses it.
package final class LiveSource {
    /// What `/metrics` tells of a source. Each update of a stream counts as a fetch.
    package struct Figures: Equatable, Sendable {
        package var fetches = 0
        package var failures = 0
        package var lastDuration: Duration?
    }

    private static let longestError = 400

    package let definition: SourceDefinition
    package private(set) var figures = Figures()
    /// Its built-in sample, if it names one. With `jq`, that takes a moment after the source is made.
    package private(set) var sample: Reading?

    /// The names that the configuration gives it.
    var names: [String] = []
    var redactor: Redactor

    private let pipeline: Pipeline
    private let services: SourceServices
    private let onFreshReading: (String, Reading) -> Void
    private let current = BehaviorRelay(value: Reading.none)
    private let disposeBag = DisposeBag()
    private lazy var runner = Runner(pipeline) { [weak self] in self?.record($0) }

    init(
        _ definition: SourceDefinition, services: SourceServices, redactor: Redactor,
        onFreshReading: @escaping (String, Reading) -> Void
    ) {
        self.definition = definition
        self.services = services
        self.redactor = redactor
        self.onFreshReading = onFreshReading
        let context = SourceContext(
            services: services, timeout: definition.timeout, cadence: definition.cadence, redactor: redactor)
        pipeline = Pipeline(definition: definition, context: context)
        pipeline.sample?.subscribe(with: self, onSuccess: { $0.sample = $1 }, onFailure: { _, _ in })
            .disposed(by: disposeBag)
    }

    /// The current reading, and then the result of every fetch. Subscribing fetches nothing: see ``keepFresh()``.
    package var readings: Observable<Reading> { current.asObservable() }

    package var reading: Reading { current.value }

    /// The age at which a value has missed a fetch. Nil where values come at no set pace.
    package var staleAfter: Duration? { definition.cadence.interval.map { $0 * 2 + definition.timeout } }

    /// Keeps the source on its schedule until disposed of. With no such demand it contacts nothing.
    package func keepFresh() -> Disposable { runner.addDemand() }

    /// A person's Retry: fetches now, or as soon as the last attempt is a moment ago.
    package func refresh() { runner.refresh() }

    func stop() { runner.stop() }

    func restore(_ stored: Reading) {
        guard reading.value == nil, let value = stored.value, let time = stored.time, !stored.isSample else { return }
        runner.restored(age: .milliseconds(services.clock.now()) - .milliseconds(time))
        current.accept(Reading(value: value, time: time, error: reading.error))
    }

    func fetchOnce() -> Single<Reading> {
        let patience = definition.timeout * 2
        return pipeline.attempts().take(1).asSingle()
            .failing(after: patience + .seconds(1), on: services.clock.scheduler) {
                SourceError("The source gave no value within \(patience.inWords).")
            }
            .map { try $0.result.get() }
            .catch { [self] in .error(SourceError(sentence(for: $0))) }
    }

    private func record(_ outcome: Outcome) {
        figures.fetches += 1
        figures.lastDuration = outcome.duration
        let subject = "Source \(names.joined(separator: ", "))"
        switch outcome.result {
        case .success(let fresh):
            if reading.error != nil { services.log.info("\(subject) has recovered.") }
            current.accept(fresh)
            for name in names where !fresh.isSample { onFreshReading(name, fresh) }
        case .failure(let error):
            figures.failures += 1
            var failed = reading
            failed.error = sentence(for: error)
            if reading.error == nil { services.log.warning("\(subject) is failing: \(sentence(for: error))") }
            current.accept(failed)
        }
    }

    /// Shortened only after redaction, which would not know half a secret.
    private func sentence(for error: any Error) -> String {
        let text = redactor.redact(error is FormatError ? "The data cannot be read: \(error)." : "\(error)")
        let scalars = text.unicodeScalars
        guard scalars.count <= Self.longestError else { return String(scalars.prefix(Self.longestError)) + "…" }
        return text
    }
}
