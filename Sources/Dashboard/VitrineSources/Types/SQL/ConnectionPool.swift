import Dispatch
import VitrineLoop
import VitrineRx
import VitrineSupport

/// The few connections that serve all the sources of one database. Each query has a thread for as long as it runs.
final class ConnectionPool {
    private typealias Outcome = Result<(reading: Reading, connection: any DatabaseConnection), any Error>

    /// Longer than the usual interval, and shorter than most firewalls remember a silent connection.
    private static let longestIdle = Duration.seconds(90)

    private let address: DatabaseAddress
    private let environment: [String: String]
    private let loop: EventLoop
    /// Viewers' own choices have a queue apart, so that they cannot hold up an alert.
    private let queues = (usual: TurnQueue(width: 4), viewers: TurnQueue(width: 2))
    private var idle: [(connection: any DatabaseConnection, expiry: any Disposable)] = []

    init(to address: DatabaseAddress, services: SourceServices) {
        (self.address, environment, loop) = (address, services.environment, services.loop)
    }

    deinit {
        for entry in idle { entry.expiry.dispose() }
        Self.close(idle.map(\.connection))
    }

    /// The timeout counts from when it has its turn. The turn lasts until its thread has ended.
    func run(in context: SourceContext, _ query: @escaping @Sendable () -> SQLQuery) -> Single<Reading> {
        .create { [self] observer in
            let running = SingleAssignmentDisposable()
            let place = (context.services.servesViewersOnly ? queues.viewers : queues.usual).enqueue { [self] endTurn in
                var hasThread = false
                let work = Single<Reading>.create { [self] observer in
                    let attempt = QueryAttempt(at: address, environment: environment, timeout: context.timeout)
                    do {
                        try start(attempt, of: query) { result in
                            endTurn()
                            observer(result)
                        }
                        hasThread = true
                    } catch {
                        observer(.failure(error))
                    }
                    let timer = loop.schedule(after: context.timeout) { observer(.failure(attempt.lateness)) }
                    return Disposables.create(timer, Disposables.create(with: attempt.deadline.abandon))
                }
                running.setDisposable(
                    context.waitFor(connecting: work)
                        .do(onDispose: { if !hasThread { endTurn() } }).subscribe(observer))
            }
            return Disposables.create(place, running)
        }
    }

    private func start(
        _ attempt: QueryAttempt, of query: @escaping @Sendable () -> SQLQuery,
        then finish: @escaping (Result<Reading, any Error>) -> Void
    ) throws(SystemError) {
        let reused = idle.popLast()
        reused?.expiry.dispose()
        try loop.offloadToOwnThread { [connection = reused?.connection] in
            Outcome { try attempt.run(query(), reusing: connection) }
        } then: { [weak self] outcome in
            if case .success((_, let connection)) = outcome, connection.isReusable { self?.keep(connection) }
            finish(outcome.map(\.reading))
        }
    }

    private func keep(_ connection: any DatabaseConnection) {
        let expiry = loop.schedule(after: Self.longestIdle) { [weak self, id = ObjectIdentifier(connection)] in
            guard let self, let index = idle.firstIndex(where: { ObjectIdentifier($0.connection) == id }) else {
                return
            }
            Self.close([idle.remove(at: index).connection])
        }
        idle.append((connection, expiry))
    }

    /// Saying goodbye is a write, which need not be the loop's.
    private static func close(_ connections: [any DatabaseConnection]) {
        guard !connections.isEmpty else { return }
        DispatchQueue.global().async { withExtendedLifetime(connections) {} }
    }
}
