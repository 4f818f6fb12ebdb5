import Glibc
import VitrineLoop

extension DataFolder {
    /// Writes the database, as it is at one moment, to a new file. A server may go on using the folder meanwhile.
    package func backUp(to destination: String) throws {
        guard access(databasePath, F_OK) == 0 else {
            throw StoreError(.unavailable, "there is no database in \(path); name the server's folder with --data")
        }
        guard access(destination, F_OK) != 0 else {
            throw StoreError(.unavailable, "\(destination) already exists; remove it, or choose another name")
        }
        let connection = try explaining {
            let connection = try Connection(path: databasePath)
            _ = try Schema().inspect(connection, named: databasePath)
            return connection
        }

        // The copy takes its name only when it is whole.
        let partial = (destination.hasPrefix("/") ? "" : "./") + destination + ".partial-" + randomToken(bytes: 4)
        func failure(_ cause: any Error) -> StoreError {
            StoreError(.unavailable, "cannot write \(destination): \(cause)")
        }
        let file = open(partial, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        guard file >= 0 else { throw failure(SystemError.last) }
        defer {
            close(file)
            unlink(partial)
        }
        do {
            try connection.run("VACUUM INTO ?", .text(partial))
        } catch {
            throw failure(error)
        }
        guard fsync(file) == 0, rename(partial, destination) == 0 else { throw failure(SystemError.last) }
    }
}
