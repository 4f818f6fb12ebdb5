import FoundationEssentials
import Glibc
import VitrineJSON
import VitrineLoop
import VitrineRx
import VitrineSupport

/// Keeps sign-ins as a JSON object by their keys, in a file that only its owner can read.
struct SignInFile {
    typealias Entries = [String: SignIns.Entry]

    private struct Failure: Error, CustomStringConvertible {
        let description: String
    }

    private let path: String
    private let workers: any Offloading
    private let turns = TurnQueue()

    init(path: String, workers: any Offloading) {
        self.path = path
        self.workers = workers
    }

    /// Writes the file too, so that a wrong path shows at the start and not at the first sign-in.
    func open() throws -> Entries {
        var entries = Entries()
        do {
            if access(path, F_OK) == 0 {
                entries = try JSON(parsing: Array(Data(contentsOf: URL(filePath: path)))).decode()
            }
        } catch {
            throw Failure(
                description: "Cannot read the sign-ins in \"\(path)\": \(error). Deleting it signs everyone out.")
        }
        try Self.write(entries, to: path)
        return entries
    }

    /// Writes what `entries` gives when its turn comes. A failure is logged, and the sign-ins go on in memory.
    func save(_ entries: @escaping () -> Entries) -> Single<Void> {
        let writing = Single<Void>.deferred { [workers, path] in
            let current = entries()
            return workers.offload { try Self.write(current, to: path) }
        }
        return turns.run(writing.do(onError: { Log().warning("\($0)") }).catchAndReturn(()), isBinding: true)
    }

    private static func write(_ entries: Entries, to path: String) throws {
        let (bytes, draft) = (try JSON(encoding: entries).bytes, path + ".new")
        let descriptor = Glibc.open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0o600)
        defer { close(descriptor) }
        guard descriptor >= 0, Glibc.write(descriptor, bytes, bytes.count) == bytes.count, fsync(descriptor) == 0,
            rename(draft, path) == 0
        else { throw Failure(description: "Cannot keep the sign-ins in \"\(path)\": \(SystemError.last).") }
    }
}
