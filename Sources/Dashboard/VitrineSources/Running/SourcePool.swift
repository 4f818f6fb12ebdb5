import VitrineConfig
import VitrineJSON
import VitrineRx
import VitrineSupport

/// The sources of the current configuration, by name.
package final class SourcePool {
    private let services: SourceServices
    private var byName: [String: LiveSource] = [:]
    private var running: [SourceDefinition: LiveSource] = [:]
    private let fetched = PublishRelay<(name: String, reading: Reading)>()

    package init(services: SourceServices) {
        self.services = services
    }

    deinit {
        for source in running.values { source.stop() }
    }

    /// Every name, in alphabetical order.
    package var names: [String] { byName.keys.sorted() }

    /// Each value as it arrives, once for each name of its source. Samples, failures, partial and restored values are
    /// left out.
    package var freshReadings: Observable<(name: String, reading: Reading)> { fetched.asObservable() }

    package subscript(name: String) -> LiveSource? { byName[name] }

    /// Keeps unchanged sources with their data, even if renamed, and stops the others. Equal definitions share one.
    package func apply(_ definitions: [String: SourceDefinition], redactor: Redactor) {
        var previous = running
        (running, byName) = ([:], [:])
        for (definition, entries) in Dictionary(grouping: definitions, by: \.value) {
            let source = previous.removeValue(forKey: definition) ?? makeSource(definition, redactor: redactor)
            source.names = entries.map(\.key).sorted()
            source.redactor = redactor
            running[definition] = source
            for name in source.names { byName[name] = source }
        }
        for source in previous.values { source.stop() }
    }

    /// Seeds a source with what an earlier run had stored under its `storageKey`, unless it has a value by now.
    package func restore(_ reading: Reading, for name: String) {
        self[name]?.restore(reading)
    }

    /// One new value, fetched apart from the schedule. It fails with a redacted ``SourceError``.
    package func fetchOnce(_ name: String, warn: @escaping (String) -> Void = { _ in }) -> Single<JSON> {
        guard let source = self[name] else {
            let advice = Suggestion.advice(for: name, among: names, called: "sources")
            return .error(SourceError("There is no source \(Suggestion.quoted(name)); \(advice)"))
        }
        return source.fetchOnce().do(onSuccess: { $0.warning.map(warn) }).map { $0.value ?? .null }
    }

    private func makeSource(_ definition: SourceDefinition, redactor: Redactor) -> LiveSource {
        LiveSource(definition, services: services, redactor: redactor) { [fetched] name, reading in
            fetched.accept((name, reading))
        }
    }
}
