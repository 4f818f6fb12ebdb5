import VitrineConfig
import VitrineJSON
import VitrineRx
import VitrineSupport

/// The sources of the current configuration, by name.
package final class SourcePool {
    package let copies: SourceCopies
    package let services: SourceServices

    private var byName: [String: LiveSource] = [:]
    private var running: [SourceDefinition: LiveSource] = [:]
    private let fetched = PublishRelay<(name: String, reading: Reading)>()

    package init(services: SourceServices) {
        self.services = services
        copies = SourceCopies(services: services) { [fetched] in fetched.accept(($0, $1)) }
        copies.lookUp = { [weak self] in self?.lease($0, defaultName: $1) }
    }

    deinit {
        for source in running.values { source.stop() }
    }

    /// Every name, in alphabetical order.
    package var names: [String] { (Array(byName.keys) + copies.named.keys).sorted() }

    package var heartbeatKeys: [String] {
        (Array(running.values) + copies.named.values).compactMap(\.definition.traits.heartbeat?.key)
    }

    /// Each value as it arrives, once for each name of its source. Samples, failures, partial and restored values are
    /// left out.
    package var freshReadings: Observable<(name: String, reading: Reading)> { fetched.asObservable() }

    package subscript(name: String) -> LiveSource? { byName[name] ?? copies.named[name] }

    /// A running source with that definition: one of the file's, or else a copy. `defaultName` is for a board's default
    /// choice, whose sources are stored, counted in `/metrics` and shared between nodes as the file's own are.
    package func lease(_ definition: SourceDefinition, defaultName: String?) -> Lease<LiveSource> {
        running[definition].map { Lease($0) } ?? defaultName.map { copies.lease(definition, asDefault: $0) }
            ?? copies.lease(definition)
    }

    /// Keeps unchanged sources with their data, even if renamed, and stops the others. Equal definitions share one.
    package func apply(_ definitions: [String: SourceDefinition], redactor: Redactor) {
        var previous = running
        (running, byName, copies.redactor) = ([:], [:], redactor)
        for (definition, entries) in Dictionary(grouping: definitions, by: \.value) {
            let source = previous.removeValue(forKey: definition) ?? makeSource(definition, redactor: redactor)
            source.names = entries.map(\.key).sorted()
            source.redactor = redactor
            running[definition] = source
            for name in source.names { byName[name] = source }
        }
        for source in previous.values { source.stop() }
    }

    /// One new value, fetched apart from the schedule. It fails with a redacted ``SourceError``.
    package func fetchOnce(_ definition: SourceDefinition) -> Single<Reading> {
        .deferred { [self] in
            let source = makeSource(definition, redactor: copies.redactor)
            return source.fetchOnce().do(onDispose: source.stop)
        }
    }

    private func makeSource(_ definition: SourceDefinition, redactor: Redactor) -> LiveSource {
        LiveSource(definition, services: services, redactor: redactor) { [weak self] member, _ in
            self?.lease(member, defaultName: nil)
        } onFreshReading: { [fetched] name, reading in
            fetched.accept((name, reading))
        }
    }
}
