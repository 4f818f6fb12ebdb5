import VitrineClient
import VitrineConfig
import VitrineFormats
import VitrineLoop
import VitrineRx
import VitrineSupport

/// What one running source is given: the services, and the keys that all types share.
public struct SourceContext {
    /// Lets work that watches its own deadline go first, since it can say more about the cause.
    private static let grace = Duration.milliseconds(100)
    private static let largeSize = 256 << 10

    package let services: SourceServices
    /// How long one fetch may take.
    public let timeout: Duration
    /// How often it is fetched.
    public let cadence: Cadence
    /// For a cause that goes into a value. Errors are redacted later anyway.
    public let redactor: Redactor
    let progress = FetchProgress()

    /// It keeps to the timeout, to `--offline` and to the server's cap on connections.
    public var client: any HTTPClient { GatedClient(context: self) }
    /// For timers.
    public var scheduler: any SchedulerType { services.clock.scheduler }

    /// The loop on which the source runs.
    public var loop: EventLoop { services.loop }
    /// The server's environment.
    public var environment: [String: String] { services.environment }
    /// Whether it is asked just once, as by `vitrine fetch`, so that there is no later fetch to prepare for.
    public var fetchesOnce: Bool { services.fetchesOnce }
    /// How busy the server is now.
    public var serverFigures: ServerFigures { services.serverFigures() }

    /// The time by the wall clock.
    public func now() -> Timestamp { services.clock.now() }

    /// Emits once, after that long.
    public func after(_ delay: Duration) -> Observable<Void> { services.clock.after(delay) }

    /// Emits each time that `interval` has passed.
    public func ticks(every interval: Duration) -> Observable<Void> {
        Observable<Int>.interval(RxTimeInterval(interval), scheduler: scheduler).map { _ in }
    }

    /// What other sources use under `key`, such as a connection, or else a new one. Give each kind of resource a type
    /// of key of its own.
    public func share<Value>(_ key: some Hashable, make: () -> Value) -> Lease<Value> {
        services.shared.lease(key, make: make)
    }

    /// Gives the wall's zone as it is named now. Calling the result reads a file.
    public var zone: @Sendable () -> Zone {
        { [name = services.timezone(), environment = services.environment] in
            .wall(named: name, environment: environment)
        }
    }

    /// Does slow work, such as parsing that many bytes, off the loop. No deadline applies: the time is ours.
    public func offload<Value: Sendable>(size: Int = 0, _ work: @escaping @Sendable () throws -> Value)
        -> Single<Value>
    {
        services.lane.run(isLarge: size > Self.largeSize, work)
    }

    /// Waits for work of the source's own, and fails once the timeout has passed. The client and the rest of this
    /// context keep to the timeout by themselves.
    public func waitFor<Value>(_ work: Single<Value>) -> Single<Value> {
        watched(bounded(work).asObservable()).asSingle()
    }

    /// The same for work that opens a connection without the client, and so takes its turn with the others that do.
    public func waitFor<Value>(connecting work: Single<Value>) -> Single<Value> {
        waitFor(work, through: services.gates.connections)
    }

    /// The same where silence is a result.
    public func waitFor<Value>(connecting work: Single<Value>, orElse silence: Value) -> Single<Value> {
        let bounded = Observable.merge(work.asObservable(), services.clock.after(timeout).map { silence }).take(1)
        return waitFor(bounded, through: services.gates.connections).asSingle()
    }

    /// Waits for the other side, once `gate` lets the work start. The timeout counts from then.
    func waitFor<Value>(_ work: Single<Value>, through gate: StartGate) -> Single<Value> {
        waitFor(bounded(work).asObservable(), through: gate).asSingle()
    }

    fileprivate func waitFor<Value>(_ work: Observable<Value>, through gate: StartGate) -> Observable<Value> {
        gate.admit(watched(work))
    }

    private func bounded<Value>(_ work: Single<Value>) -> Single<Value> {
        work.failing(after: timeout + Self.grace, on: scheduler) {
            SourceError("The source gave no value within \(timeout.inWords).")
        }
    }

    private func watched<Value>(_ work: Observable<Value>) -> Observable<Value> {
        work.do(onSubscribe: { progress.beginWaiting(in: services) }, onDispose: { progress.waitingSince = nil })
            .catch { .error(Hindrance(behind: $0) ?? $0) }
    }
}

/// How far a source's present fetch has come, which tells whose fault it is that it is late.
final class FetchProgress {
    /// The next may begin before the last has been cleared away.
    var fetchesUnderWay = 0
    /// Since when it has been waiting for the other side. Nil while it waits for this server.
    var waitingSince: Duration?

    /// Whether a pause of this server has spoiled the last step.
    var isSpoiled = { false }

    func beginWaiting(in services: SourceServices) {

        (waitingSince, isSpoiled) = (services.clock.scheduler.now, services.disruptions.startTiming())
    }
}

private final class GatedClient: HTTPClient {
    private let context: SourceContext
    private var services: SourceServices { context.services }

    init(context: SourceContext) { self.context = context }

    func send(_ request: ClientRequest) -> Single<ClientResponse> {
        let reply = context.waitFor(services.client.send(request), through: services.gates.connections)
        return services.gates.upstreams == nil ? reply : inTurn(reply.asObservable(), for: request).asSingle()
    }

    func stream(_ request: ClientRequest) -> Observable<ClientEvent> {
        inTurn(context.waitFor(services.client.stream(request), through: services.gates.connections), for: request)
    }

    /// The default choice waits for as long as it takes, since a queue of ours is no fault of its source's.
    private func inTurn<Value>(_ work: Observable<Value>, for request: ClientRequest) -> Observable<Value> {
        let patience = services.servesViewersOnly ? context.timeout : nil
        return services.gates.upstreams?.admit(work, to: request.url, patience: patience) ?? work
    }

    func refuses(_ url: String) -> Bool { services.client.refuses(url) }
}
