import Testing
import VitrineConfig
import VitrineFlow
import VitrineHTTP
import VitrineRx
import VitrineStore
import VitrineSupport
import VitrineTesting

@testable import VitrineAccess

/// A gate behind a login, in virtual time, with the user `ada`.
final class Fixture {
    static let password = "correct horse"
    private static let hash =
        "$argon2id$v=19$m=8,t=1,p=1$bRjn0udwgWKi1ERl6PZP1g$6Qla78dsRsCbT7RmOqbkQqh0u0nuG/SiCp7K6yz44b4"

    let scheduler = TestScheduler(initialClock: 0, resolution: 0.001, simulateProcessingDelay: false)
    let clock: Clock
    let clockJump = BehaviorRelay(value: 0)
    let store: SQLiteStore
    let gate: Gate
    let routes: Routes

    init() throws {
        clock = Clock(scheduler: scheduler) { [scheduler, clockJump] in scheduler.clock + clockJump.value }
        store = try SQLiteStore(Database.inMemory(clock: clock))
        gate = Gate(adminToken: "admin-token", store: store, clock: clock)
        routes = Routes(gate: gate, isListeningOnLoopback: true)
        gate.addRoutes(to: routes)
        try configure("{viewing: login, users: {ada: {password-hash: '\(Self.hash)'}}}")
    }

    func configure(_ access: String) throws {
        let file = ConfigFile(name: "test.yaml", directory: "/", text: access)
        gate.apply(try file.decode(environment: [:], AccessSettings.init).0, server: ServerSettings(.empty))
    }

    func wait(_ duration: Duration) { scheduler.advanceTo(scheduler.clock + duration.milliseconds) }

    func value<Value>(of single: Single<Value>, within patience: Duration = .zero) throws -> Value {
        var outcome: Result<Value, any Error>?
        _ = single.subscribe { outcome = $0 }
        wait(patience)
        return try #require(outcome).get()
    }

    func visit(_ target: String = "/live", headers: Headers = [:], prefersDisplay: Bool = false) throws -> Visit {
        let request = try Request(target: target, headers: headers)
        return Visit(request, tree: SceneTree(census: .init()), gate: gate, prefersDisplay: prefersDisplay)
    }

    func claim(_ claim: String) throws -> Single<Response> {
        routes.respond(to: try Request(method: "POST", target: "/claim", body: Array(claim.utf8)))
    }
}
