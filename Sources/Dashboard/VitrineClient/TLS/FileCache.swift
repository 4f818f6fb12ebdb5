import Glibc
import VitrineRx

/// Keeps what was made from some files until one of them changes. Those who ask meanwhile share the work.
final class FileCache<Key: Hashable, Value: Sendable> {
    private var entries: [Key: (stamps: [FileStamp?], value: ReplaySubject<Value>)] = [:]

    /// A failure is not kept, since its cause may lie outside the files.
    func value(for key: Key, from paths: [String], make: () -> Single<Value>) -> Single<Value> {
        let stamps = paths.map(FileStamp.init)
        if let entry = entries[key], entry.stamps == stamps { return entry.value.asSingle() }
        let value = ReplaySubject<Value>.create(bufferSize: 1)
        entries[key] = (stamps, value)
        _ = make().do(onError: { [weak self] _ in self?.entries[key] = nil }).asObservable().subscribe(value)
        return value.asSingle()
    }
}

/// Differs once a file or folder has been written or replaced.
struct FileStamp: Equatable {
    let size: Int
    private let inode: ino_t
    private let changeTime: [Int]

    init?(_ path: String) {
        var status = stat()
        guard stat(path, &status) == 0 else { return nil }
        (size, inode, changeTime) = (status.st_size, status.st_ino, [status.st_ctim.tv_sec, status.st_ctim.tv_nsec])
    }
}
