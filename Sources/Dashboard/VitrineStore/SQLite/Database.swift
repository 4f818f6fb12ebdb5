import Glibc
import VitrineLoop
import VitrineRx
import VitrineSupport

/// The SQLite file, worked on off the loop, one job at a time.
///
/// A write starts at once if nothing is under way. Those that arrive meanwhile share the next commit.
package final class Database {
    /// A part of a commit, and what to do on the loop once its fate is known.
    struct Write {
        let work: @Sendable (Connection) throws -> Void
        var finish: (StoreError?) -> Void = { _ in }
    }

    let clock: Clock
    /// For reading at start-up, before any job can be under way.
    let connection: Connection
    private let claim: DataFolder.Claim?
    /// Nil in memory and once closed, when jobs run on the spot.
    private var loop: EventLoop?
    private var health: WriteHealth
    private var writes: [() -> Write] = []
    private var reads: [() -> Void] = []
    private var isCommitDue = false
    private var isBusy = false

    /// Opens the database in a folder, making both if need be, and keeps other servers out.
    package convenience init(folder: DataFolder, loop: EventLoop, log: Log) throws {
        // A limit on file size should fail the write, as a full disk does, and not end the process.
        signal(SIGXFSZ, SIG_IGN)
        let claim = try folder.claim()
        let connection = try folder.explaining {
            let connection = try Connection(path: folder.databasePath)
            try Schema().adopt(connection, named: folder.databasePath)
            return connection
        }
        self.init(connection, claim: claim, loop: loop, clock: loop.clock, log: log)
    }

    /// A database with no file and no thread, whose every job is done before the call that asks for it returns.
    package static func inMemory(clock: Clock, log: Log = Log()) throws -> Database {
        let connection = try Connection(path: ":memory:")
        try Schema().adopt(connection, named: ":memory:")
        return Database(connection, claim: nil, loop: nil, clock: clock, log: log)
    }

    private init(_ connection: Connection, claim: DataFolder.Claim?, loop: EventLoop?, clock: Clock, log: Log) {
        self.connection = connection
        self.claim = claim
        self.clock = clock
        self.loop = loop
        health = WriteHealth(scheduler: clock.scheduler, log: log)
    }

    /// How many commits have been stored, and how many have failed.
    package var commits: (stored: Int, failed: Int) { (health.successes, health.failures) }

    /// Call it once the loop has stopped. It writes what is left and empties the log, so that the one file holds it all.
    package func close() {
        loop = nil
        flush()
        try? connection.emptyLog()
    }

    /// Starts the writes that were in no hurry.
    func flush() {
        isCommitDue = !writes.isEmpty
        startNextJob()
    }

    /// Joins the next commit. `prepare` runs as that begins, when every earlier commit has finished.
    func write(inAHurry: Bool = true, _ prepare: @escaping () -> Write) {
        writes.append(prepare)
        if inAHurry { flush() }
    }

    /// Runs a query that sees every write asked for so far.
    func read<Value: Sendable>(_ query: @escaping @Sendable (Connection) throws -> Value) -> Single<Value> {
        Single.create { [self] observer in
            var isWanted = true
            reads.append { [self] in
                guard isWanted else { return }
                run(query) { observer($0.mapError { StoreError(.unavailable, "cannot read the database: \($0)") }) }
            }
            flush()
            return Disposables.create { isWanted = false }
        }
    }

    private func startNextJob() {
        if !isBusy, isCommitDue { commit() } else { startNextRead() }
    }

    private func startNextRead() {
        while !isBusy, !reads.isEmpty { reads.removeFirst()() }
    }

    private func commit() {
        let prepared = writes
        (writes, isCommitDue, isBusy) = ([], false, true)
        let parts = prepared.map { $0() }
        let works = parts.map(\.work)
        // One query follows each commit, so that neither a flood of pushes nor one of queries starves the other.
        let query = reads.isEmpty ? nil : reads.removeFirst()
        run({ try Self.commit(works, on: $0) }, next: query) { [self] result in
            let error = health.note(result)
            for part in parts { part.finish(error) }
        }
    }

    private static func commit(_ works: [@Sendable (Connection) throws -> Void], on connection: Connection) throws {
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
    }

    private func run<Value: Sendable>(
        _ job: @escaping @Sendable (Connection) throws -> Value, next: (() -> Void)? = nil,
        then finish: @escaping (Result<Value, any Error>) -> Void
    ) {
        isBusy = true
        let work: @Sendable () -> Result<Value, any Error> = { [connection] in Result { try job(connection) } }
        let then = { [self] (result: Result<Value, any Error>) in
            finish(result)
            isBusy = false
            next?()
            startNextJob()
        }
        if let loop { loop.offload(work: work, then: then) } else { then(work()) }
    }
}
