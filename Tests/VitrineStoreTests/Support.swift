import FoundationEssentials
import Testing
import VitrineJSON
import VitrineLoop
import VitrineRx
import VitrineSupport
import VitrineTesting

@testable import VitrineStore

/// A data folder that goes when the test does, with a real loop.
final class Sandbox {
    let root = FileManager.default.temporaryDirectory.path + "/vitrine-test-" + randomToken()
    let loop = EventLoop()
    private(set) var logged: [String] = []

    var folder: DataFolder { DataFolder(path: root + "/data") }

    deinit { try? FileManager.default.removeItem(atPath: root) }

    func open() throws -> Database {
        try Database(folder: folder, loop: loop, log: Log { [weak self] in self?.logged.append($0) })
    }

    /// Starts them all at once, and waits for every result.
    func results<Value>(of singles: [Single<Value>]) -> [Result<Value, any Error>] {
        var results: [Int: Result<Value, any Error>] = [:]
        for (index, single) in singles.enumerated() { _ = single.subscribe { results[index] = $0 } }
        loop.run { results.count == singles.count }
        return singles.indices.compactMap { results[$0] }
    }

    func value<Value>(of single: Single<Value>) throws -> Value {
        try #require(results(of: [single]).first).get()
    }

    func databaseBytes() throws -> Data { try Data(contentsOf: URL(filePath: folder.databasePath)) }

    func replaceDatabase(with bytes: Data) throws {
        try FileManager.default.createDirectory(atPath: folder.path, withIntermediateDirectories: true)
        try bytes.write(to: URL(filePath: folder.databasePath))
    }
}

/// A database in memory, in virtual time whose ticks are seconds.
struct VirtualWorld {
    static let epoch = 1_800_000_000_000

    let scheduler = TestScheduler(initialClock: 0, simulateProcessingDelay: false)
    let clockJump = BehaviorRelay(value: 0)
    let database: Database

    init() throws {
        let clock = Clock(scheduler: scheduler) { [scheduler, clockJump] in Self.time(scheduler.clock) + clockJump.value
        }
        database = try .inMemory(clock: clock)
    }

    static func time(_ second: Int) -> Timestamp { epoch + second * 1000 }
}

extension Single {
    /// The result of something that answers at once.
    func now() throws -> Element {
        var result: SingleEvent<Element>?
        _ = subscribe { result = $0 }
        return try #require(result).get()
    }
}

extension Store {
    func push(_ patch: JSONObject, to id: String, at time: Timestamp = 1) -> Single<Void> {
        apply(.merge(id: id, patch: patch, time: time))
    }
}

extension Result {
    var refusal: StoreError.Kind? {
        if case .failure(let error) = self { (error as? StoreError)?.kind } else { nil }
    }
}

func filler(_ bytes: Int) -> JSON { .string(String(repeating: "x", count: bytes)) }
