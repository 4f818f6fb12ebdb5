import Glibc
import VitrineLoop
import VitrineRx
import VitrineSupport

/// The SQLite file, worked on off the loop.
///
/// A write starts at once if no commit is under way. Those that arrive meanwhile share the next. Queries have a
/// connection and a thread of their own, so that no write waits for one.
package final class Database {
    /// A part of a commit, and what to do on the loop once its fate is known.
    struct Write {
        /// Whether it must be on the disk itself, where neither a power cut nor a damaged log can undo it.
        var isFinal = false
        let work: @Sendable (Connection) throws -> Void
        var finish: (StoreError?) -> Void = { _ in }
    }

    let clock: Clock
    let log: Log
    /// Nil in memory.
    let folder: DataFolder?
    /// For reading at start-up, before any commit can be under way.
    let connection: Connection
    let reader: Connection
    private let claim: DataFolder.Claim?
    /// Nil in memory and once closed, when jobs run on the spot.
    private var loop: EventLoop?
    private var health: WriteHealth
    private var writes: [() -> Write] = []
    private let reads = TurnQueue()
    private var sideJobs = TurnQueue()
    private var isCommitDue = false
    private var isBusy = false

    /// Opens the database in a folder, making both if need be, and keeps other servers out.
    package convenience init(folder: DataFolder, loop: EventLoop, log: Log) throws {
        // A limit on file size should fail the write, as a full disk does, and not end the process.
        signal(SIGXFSZ, SIG_IGN)
        let claim = try folder.claim()
        let connections = try folder.explaining {
            let connection = try Connection(path: folder.databasePath)
            try Schema().adopt(connection, named: folder.databasePath)
            return (connection, try Connection(path: folder.databasePath))
        }
        self.init(connections, folder: folder, claim: claim, loop: loop, clock: loop.clock, log: log)
    }

    /// A database with no file and no thread, whose every job is done before the call that asks for it returns.
    package static func inMemory(clock: Clock, log: Log = Log()) throws -> Database {
        let connection = try Connection(path: ":memory:")
        try Schema().adopt(connection, named: ":memory:")
        return Database((connection, connection), folder: nil, claim: nil, loop: nil, clock: clock, log: log)
    }

    private init(
        _ connections: (writer: Connection, reader: Connection), folder: DataFolder?, claim: DataFolder.Claim?,
        loop: EventLoop?, clock: Clock, log: Log
    ) {
        (connection, reader) = connections
        (self.folder, self.claim, self.clock, self.loop, self.log) = (folder, claim, clock, loop, log)
        health = WriteHealth(scheduler: clock.scheduler, log: log)
    }

    /// How many commits have been stored, and how many have failed.
    package var commits: (stored: Int, failed: Int) { (health.successes, health.failures) }

    /// Call it once the loop has stopped. It writes what is left, with what `lastWrites` asks for, and empties the
    /// log, so that the one file holds it all.
    package func close(lastWrites: () -> Void = {}) {
        // A job on a thread of its own is abandoned with the loop, and would keep its turn for ever.
        (loop, sideJobs, isBusy) = (nil, TurnQueue(), true)
        lastWrites()
        isBusy = false
        flush()
        try? connection.emptyLog()
    }

    /// Starts the writes that were in no hurry.
    func flush() {
        isCommitDue = !writes.isEmpty
        commitIfDue()
    }

    /// Joins the next commit. `prepare` runs as that begins, when every earlier commit has finished.
    func write(inAHurry: Bool = true, _ prepare: @escaping () -> Write) {
        writes.append(prepare)
        if inAHurry { flush() }
    }

    /// Runs a query, unless nobody waits for it by its turn. `prepare` runs as that begins.
    func read<Value: Sendable>(_ prepare: @escaping () -> @Sendable (Connection) throws -> Value) -> Single<Value> {
        let query = Single.deferred { [self] in
            let (query, reader) = (prepare(), reader)
            return try loop?.offload { try query(reader) } ?? .just(query(reader))
        }
        return reads.run(query).catch { throw StoreError(.unavailable, "cannot read the database: \($0)") }
    }

    /// Does slow work on the folder's other files, in order and beside the commits.
    func runBeside(_ work: @escaping @Sendable () throws -> Void) -> Single<Void> {
        sideJobs.run(.deferred { [self] in try loop?.ownThreads.offload(work) ?? .just(work()) }, isBinding: true)
    }

    private func commitIfDue() {
        guard !isBusy, isCommitDue else { return }
        let prepared = writes
        (writes, isCommitDue, isBusy) = ([], false, true)
        let parts = prepared.map { $0() }
        let (works, isFinal) = (parts.map(\.work), parts.contains(where: \.isFinal))
        let work: @Sendable () -> Result<Void, any Error> = { [connection] in
            Result { try Self.commit(works, isFinal: isFinal, on: connection) }
        }
        let finish = { [self] (result: Result<Void, any Error>) in
            let error = health.note(result)
            for part in parts { part.finish(error) }
            isBusy = false
            commitIfDue()
        }
        if let loop { loop.offload(work: work, then: finish) } else { finish(work()) }
    }

    private static func commit(
        _ works: [@Sendable (Connection) throws -> Void], isFinal: Bool, on connection: Connection
    ) throws {
        func attempt() throws {
            try connection.transaction { for work in works { try work(connection) } }
        }
        do {
            try attempt()
        } catch let error as SQLiteError where error.isLackOfRoom {
            // Emptying the log gives back its room, without which not even a deletion could be stored.
            try? connection.emptyLog()
            try attempt()
        }
        if isFinal { try? connection.emptyLog() }
    }
}
