import VitrineLoop
import VitrineRx

/// Keeps what was made from some files until one of them changes. Those who ask meanwhile share the work.
final class FileCache<Key: Hashable, Value: Sendable> {
    private var entries: [Key: (versions: [FileVersion?], value: ReplaySubject<Value>)] = [:]

    /// A failure is not kept, since its cause may lie outside the files.
    func value(for key: Key, from paths: [String], make: () -> Single<Value>) -> Single<Value> {
        let versions = paths.map(FileVersion.init(at:))
        if let entry = entries[key], entry.versions == versions { return entry.value.asSingle() }
        let value = ReplaySubject<Value>.create(bufferSize: 1)
        entries[key] = (versions, value)
        _ = make().do(onError: { [weak self] _ in self?.entries[key] = nil }).asObservable().subscribe(value)
        return value.asSingle()
    }
}
