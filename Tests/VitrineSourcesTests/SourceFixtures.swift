import FoundationEssentials
import Testing
import VitrineClient
import VitrineConfig
import VitrineHTTP
import VitrineJSON
import VitrineLoop
import VitrineNetworkTestSupport
import VitrineRx
import VitrineSources
import VitrineStore
import VitrineSupport
import VitrineTesting

extension SourcePool {
    /// Applies YAML that maps names to sources.
    func apply(_ yaml: String, in folder: String = "/", environment: [String: String] = [:]) throws {
        let file = ConfigFile(name: "test.yaml", directory: folder, text: "sources: {\(yaml)}")
        let (entries, redactor) = try file.decode(environment: environment) {
            $0.required("sources", .map(of: .source(in: .stock)), "")
        }
        apply(Dictionary(uniqueKeysWithValues: entries.map { ($0.name, $0.value) }), redactor: redactor)
    }
}

/// A pool in virtual time, counted in seconds, whose requests a script answers.
final class VirtualSources {
    static let epoch: Timestamp = 1_700_000_000_000

    let time = TestScheduler(initialClock: 0, simulateProcessingDelay: false)
    var reply: (ClientRequest) -> Single<ClientResponse> = { _ in .just(ClientResponse(body: Array("1".utf8))) }
    var connection: () -> Observable<ClientEvent> = { .never() }
    var wallClockOffset = 0
    var jitter = 1.0
    var peers: any Peers = NoPeers()
    private(set) var requests: [ClientRequest] = []
    private(set) var requestTimes: [TestTime] = []
    private(set) var log: [String] = []

    private(set) lazy var pool: SourcePool = {
        let script = Script(sources: self)
        var services = SourceServices(
            loop: EventLoop(), client: script, log: Log { [unowned self] in log.append($0) }, environment: [:],
            clock: Clock(scheduler: time) { [unowned self] in Self.epoch + time.clock * 1000 + wallClockOffset },
            serverFigures: { ServerFigures(viewers: 3, sessions: 4, coordinators: 9) })
        services.lane = WorkLane(small: script, large: script)
        services.github = GitHub(environment: [:], client: script, clock: services.clock, workers: script)
        services.peers = peers
        services.jitter = { [unowned self] in jitter }
        return SourcePool(services: services)
    }()

    /// An `http` source named `a`, with these further keys.
    func http(_ keys: String) throws -> LiveSource {
        try source("type: http, url: 'http://localhost/', \(keys)")
    }

    func source(_ keys: String, environment: [String: String] = [:]) throws -> LiveSource {
        try pool.apply("a: {\(keys)}", environment: environment)
        return try #require(pool["a"])
    }

    func answer(_ body: String, status: Int = 200, headers: Headers = [:], after seconds: Int = 0) {
        let response = Single.just(ClientResponse(status: status, headers: headers, body: Array(body.utf8)))
        reply = { [time] _ in seconds == 0 ? response : response.delay(.seconds(seconds), scheduler: time) }
    }

    fileprivate func note(_ request: ClientRequest) {
        requests.append(request)
        requestTimes.append(time.clock)
    }
}

/// The fixture as the pool sees it, without owning it.
private final class Script: HTTPClient, Offloading {
    private unowned let sources: VirtualSources

    init(sources: VirtualSources) { self.sources = sources }

    func send(_ request: ClientRequest) -> Single<ClientResponse> {
        .deferred { [self] in
            sources.note(request)
            return sources.reply(request)
        }
    }

    func stream(_ request: ClientRequest) -> Observable<ClientEvent> {
        .deferred { [self] in
            sources.note(request)
            return sources.connection()
        }
    }

    func refuses(_ url: String) -> Bool { false }

    func offload<T: Sendable>(work: @escaping @Sendable () -> T, then: @escaping (T) -> Void) { then(work()) }
}

/// A pool on a real loop, offline, with a folder and a loopback server of its own.
final class RealSources {
    let loop = EventLoop()
    let router = Router()
    let folder = FileManager.default.temporaryDirectory.path + "/vitrine-" + randomToken()
    let server: HTTPServer
    let pool: SourcePool

    init(environment: [String: String] = [:]) throws {
        server = try HTTPServer(loop: loop, address: .anyLoopbackPort, handler: router.respond)
        let client = CurlClient(loop: loop, offline: true)
        pool = SourcePool(
            services: SourceServices(loop: loop, client: client, log: Log { _ in }, environment: environment))
        try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
    }

    deinit {
        loop.shutDown()
        try? FileManager.default.removeItem(atPath: folder)
    }

    /// In the keys, `HOST` stands for the server. The timeout is out of a busy machine's reach unless they set one.
    func source(_ keys: String) throws -> LiveSource {
        let timeout = keys.contains("timeout:") ? "" : ", timeout: 50s"
        try pool.apply("a: {\(keys.replacing("HOST", with: server.address.description))\(timeout)}", in: folder)
        return try #require(pool["a"])
    }

    func fetch(_ keys: String) throws -> JSON {
        try loop.value(of: pool.fetchOnce(source(keys).definition)).value ?? .null
    }

    func failure(_ keys: String) throws -> String {
        try #require(throws: SourceError.self) { try self.fetch(keys) }.description
    }

    func write(_ text: String, to name: String) throws {
        let url = URL(filePath: "\(folder)/\(name)")
        try FileManager.default.createDirectory(at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
        try Data(text.utf8).write(to: url)
    }

    func shell(_ script: String) throws {
        let result = try loop.value(of: loop.execute(Command(arguments: ["sh", "-c", script], directory: folder)))
        try #require(result.succeeded)
    }
}
