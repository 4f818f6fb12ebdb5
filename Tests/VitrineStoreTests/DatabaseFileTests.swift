import FoundationEssentials
import Testing
import VitrineJSON

@testable import VitrineStore

@Suite struct DatabaseFileTests {
    let sandbox = Sandbox()

    private func formatOne() throws -> Data { try fixture(ofFormat: 1) }

    private func fixture(ofFormat format: Int) throws -> Data {
        let folder = URL(filePath: #filePath).deletingLastPathComponent()
        return try Data(contentsOf: folder.appending(path: "Fixtures/format-\(format).db"))
    }

    private func alter(_ script: String) throws {
        let connection = try Connection(path: sandbox.folder.databasePath)
        connection.checkpointOnClose()
        try connection.run(script: script)
    }

    private func expectRefusal(saying words: String, sourceLocation: SourceLocation = #_sourceLocation) throws {
        let before = try sandbox.databaseBytes()
        let error = #expect(throws: StoreError.self, sourceLocation: sourceLocation) { try sandbox.open() }
        #expect(error?.description.contains(words) == true, "\(error as Any)", sourceLocation: sourceLocation)
        #expect(try sandbox.databaseBytes() == before, sourceLocation: sourceLocation)
    }

    /// In format 2, the second point is in the journal.
    @Test(arguments: 1...Schema().migrations.count) func aFileOfEachFormatOpensWithAllItsData(format: Int) throws {
        try sandbox.replaceDatabase(with: fixture(ofFormat: format))
        try expectTheFixturesData(in: sandbox)
    }

    /// A migration only appends to the log, so a process that is killed leaves a part of that.
    @Test func aMigrationThatIsKilledAtAnyPointLosesNothing() throws {
        try sandbox.replaceDatabase(with: formatOne())
        try alter("PRAGMA journal_mode = WAL")
        let (file, database) = (try sandbox.databaseBytes(), try sandbox.open())
        let log = try Data(contentsOf: URL(filePath: sandbox.folder.databasePath + "-wal"))
        #expect(try sandbox.databaseBytes() == file && log.count > 8192)
        for length in Array(stride(from: 0, to: log.count, by: 1030)) + [log.count] {
            let killed = Sandbox()
            try killed.replaceDatabase(with: file)
            try log.prefix(length).write(to: URL(filePath: killed.folder.databasePath + "-wal"))
            try expectTheFixturesData(in: killed)
        }
        withExtendedLifetime(database) {}
    }

    private func expectTheFixturesData(in sandbox: Sandbox) throws {
        let database = try sandbox.open()
        let store = try SQLiteStore(database)
        #expect(store.pushed["orders"] == StoredValue(value: ["value": 42], time: 2000))
        #expect(store.lastReadings["queue"] == StoredValue(value: ["depth": 3], time: 3000))
        #expect(store.records(in: "notes") == ["first": ["text": "hello"]])
        let points = [HistoryPoint(time: 1000, min: 1, mean: 2, max: 3, count: 4), HistoryPoint(time: 2000, value: 42)]
        #expect(try sandbox.value(of: History(database).latest(of: "orders", limit: 9)).map(\.points) == [points])
    }

    @Test func migrationRunsEachMissingStepOnce() throws {
        try sandbox.replaceDatabase(with: formatOne())
        var schema = Schema()
        schema.migrations += ["ALTER TABLE pushed ADD COLUMN runs DEFAULT 0", "UPDATE pushed SET runs = runs + 1"]
        let connection = try Connection(path: sandbox.folder.databasePath)
        try schema.adopt(connection, named: "file")
        try schema.adopt(connection, named: "file")
        #expect(try connection.integer("SELECT runs FROM pushed") == 1)
        #expect(try connection.integer("PRAGMA user_version") == schema.migrations.count)
    }

    @Test func aMigrationThatFailsLeavesTheOldFormatWhole() throws {
        try sandbox.replaceDatabase(with: formatOne())
        var schema = Schema()
        schema.migrations += ["DELETE FROM pushed", "SELECT * FROM absent"]
        #expect(throws: SQLiteError.self) { try schema.adopt(Connection(path: sandbox.folder.databasePath), named: "") }
        #expect(try sandbox.databaseBytes() == formatOne())
    }

    @Test func aNewerFileIsRefusedAndUntouched() throws {
        try sandbox.replaceDatabase(with: formatOne())
        try alter("PRAGMA user_version = 99")
        try expectRefusal(saying: "format 99, from a newer Vitrine")
    }

    @Test func aNewerFileThatCrashedKeepsItsLogToo() throws {
        _ = try sandbox.open()
        try Connection(path: sandbox.folder.databasePath).run(script: "PRAGMA user_version = 99")
        let log = URL(filePath: sandbox.folder.databasePath + "-wal")
        let before = try Data(contentsOf: log)
        try expectRefusal(saying: "newer Vitrine")
        #expect(try Data(contentsOf: log) == before && !before.isEmpty)
    }

    @Test func anotherProgramsDatabaseIsRefusedAndUntouched() throws {
        try sandbox.replaceDatabase(with: Data())
        try alter("CREATE TABLE recipes (name)")
        try expectRefusal(saying: "is not Vitrine's database")
    }

    @Test(arguments: [0..<100, 100..<4096, 4096..<8192]) func anOverwrittenFileIsRefusedAndUntouched(
        range: Range<Int>
    ) throws {
        var bytes = try formatOne()
        bytes.replaceSubrange(range, with: repeatElement(0x5A, count: range.count))
        try sandbox.replaceDatabase(with: bytes)
        try expectRefusal(saying: "is damaged")
    }

    @Test(arguments: [1, 50, 10_000]) func aTruncatedFileIsRefusedAndUntouched(length: Int) throws {
        try sandbox.replaceDatabase(with: formatOne().prefix(length))
        try expectRefusal(saying: "is damaged")
    }

    @Test func aValueThatIsNoLongerJSONCountsAsDamage() throws {
        try sandbox.replaceDatabase(with: formatOne())
        try alter("PRAGMA ignore_check_constraints = ON; UPDATE pushed SET data = '{oops'")
        try expectRefusal(saying: "is damaged")
    }

    @Test func aSecondServerIsRefusedUntilTheFirstHasGone() throws {
        try withExtendedLifetime(sandbox.open()) { try expectRefusal(saying: "another Vitrine is already using") }
        _ = try sandbox.open()
    }

    @Test func onlyTheOwnerMayReadTheFolder() throws {
        _ = try sandbox.open()
        let modes = try [sandbox.folder.path, sandbox.folder.databasePath].map {
            try FileManager.default.attributesOfItem(atPath: $0)[.posixPermissions] as? UInt
        }
        #expect(modes == [0o700, 0o600])
    }

    @Test func aBackupTakenWhileServingOpensAsADatabase() throws {
        let store = try SQLiteStore(sandbox.open())
        try sandbox.value(of: store.push(["value": 7], to: "orders"))
        let restored = Sandbox()
        try FileManager.default.createDirectory(atPath: restored.folder.path, withIntermediateDirectories: true)
        try sandbox.folder.backUp(to: restored.folder.databasePath)
        #expect(try FileManager.default.contentsOfDirectory(atPath: restored.folder.path) == ["vitrine.db"])
        #expect(try SQLiteStore(restored.open()).pushed["orders"] == store.pushed["orders"])
    }

    @Test func aBackupReplacesNoFile() throws {
        try sandbox.replaceDatabase(with: formatOne())
        #expect(throws: StoreError.self) { try sandbox.folder.backUp(to: sandbox.folder.databasePath) }
        #expect(try sandbox.databaseBytes() == formatOne())
    }
}
