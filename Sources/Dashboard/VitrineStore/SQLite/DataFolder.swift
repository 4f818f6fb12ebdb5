import FoundationEssentials
import Glibc
import VitrineLoop

/// The folder in which a server keeps its state.
package struct DataFolder {
    package let path: String

    package init(path: String) {
        // SQLite gives a meaning to relative names such as "file:x".
        self.path = path.hasPrefix("/") ? path : FileManager.default.currentDirectoryPath + "/" + path
    }

    var databasePath: String { path + "/vitrine.db" }

    /// Makes the folder if need be, and keeps other servers out of it for as long as the result lives.
    func claim() throws(StoreError) -> Claim {
        var ancestor = ""
        for name in path.split(separator: "/") {
            ancestor += "/" + name
            guard access(ancestor, F_OK) == 0 || mkdir(ancestor, 0o700) == 0 else { throw unusable() }
        }
        let descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
        guard descriptor >= 0 else { throw unusable() }
        let claim = Claim(descriptor: descriptor)
        guard flock(descriptor, LOCK_EX | LOCK_NB) == 0 else {
            guard errno == EWOULDBLOCK else { throw unusable() }
            throw StoreError(
                .unavailable,
                "another Vitrine is already using the data folder \(path); stop it, or choose another with --data")
        }
        // Made here because SQLite would let everyone read it.
        let file = open(databasePath, O_RDWR | O_CREAT | O_CLOEXEC, 0o600)
        guard file >= 0 else { throw unusable() }
        close(file)
        // SQLite would take a file of a byte or none for a new one, and delete the log that holds what is left.
        guard size(of: databasePath) > 1 || size(of: databasePath) + size(of: databasePath + "-wal") == 0 else {
            throw damage("it was cut short")
        }
        return claim
    }

    /// Says what a failure to open the database means for the operator.
    func explaining<Value>(_ body: () throws -> Value) throws -> Value {
        do {
            return try body()
        } catch let error as SQLiteError {
            guard !error.isDamage else { throw damage(error.description) }
            throw StoreError(.unavailable, "cannot use \(databasePath): \(error); check its disk and its permissions")
        }
    }

    private func damage(_ cause: String) -> StoreError {
        StoreError(
            .unavailable,
            "\(databasePath) is damaged (\(cause)) and was left untouched; "
                + "restore a backup, or move vitrine.db* away to start afresh")
    }

    private func unusable() -> StoreError {
        let cause = SystemError.last
        return StoreError(.unavailable, "cannot use the data folder \(path): \(cause); choose another with --data")
    }

    private func size(of file: String) -> Int {
        var status = stat()
        return stat(file, &status) == 0 ? status.st_size : 0
    }

    /// The kernel lets go of the lock however the process ends, so none is ever stale.
    final class Claim {
        private let descriptor: Int32

        init(descriptor: Int32) {
            self.descriptor = descriptor
        }

        deinit { close(descriptor) }
    }
}
