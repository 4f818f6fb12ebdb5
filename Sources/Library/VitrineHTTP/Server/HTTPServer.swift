import VitrineLoop
import VitrineRx
import VitrineSupport

/// A strict HTTP/1.1 server. It serves until it, or its loop, is stopped.
package final class HTTPServer {
    /// Emits whenever a client is refused or kept waiting, for lack of descriptors.
    package let shortages = PublishRelay<Void>()

    private let listener: TCPListener
    private let clients: ClientTable

    /// Starts listening.
    ///
    /// - Parameters:
    ///   - loop: The loop that serves.
    ///   - address: Where to listen. With port 0, the `address` property tells which port was free.
    ///   - log: Hears of failed handlers and of running out of connections.
    ///   - scheduler: Measures the time limits, if the loop should not.
    ///   - descriptorLimit: How many descriptors there are, if not as many as the system allows.
    ///   - handler: Answers each request. A failure other than an ``HTTPError`` is logged, and answered with 500.
    /// - Throws: An error whose description tells the operator, in one line, why the address cannot be used.
    package init(
        loop: EventLoop, address: ListenAddress, log: Log = Log(), scheduler: (any SchedulerType)? = nil,
        descriptorLimit: Int? = nil, handler: @escaping (Request) -> Single<Response>
    ) throws(ListenError) {
        let scheduler = scheduler ?? loop
        var admission = Admission(descriptorLimit: descriptorLimit ?? Descriptors.raiseLimit(), log: log)
        clients = ClientTable(scheduler: scheduler)
        listener = try TCPListener(loop: loop, address: address)
        listener.onConnection = { [clients, shortages] socket, peer in
            let client = HTTPConnection(
                socket: socket, peer: peer.description, table: clients, log: log, handler: handler)
            clients.install(client)
            if !admission.admit(client, asNumber: clients.count, at: scheduler.now) { shortages.accept(()) }
        }
        listener.onShortage = { [shortages] in
            admission.warn("Cannot accept connections: \($0).", at: scheduler.now)
            shortages.accept(())
        }
    }

    /// The address in use, with the real port.
    package var address: ListenAddress { listener.address }

    /// How many connections are open, event streams included.
    package var connectionCount: Int { clients.count }

    /// Stops listening and closes every connection.
    package func stop() {
        listener.close()
        clients.closeAll()
    }
}

/// Turns connections away while the rest of the program still has descriptors for its files and sources.
private struct Admission {
    private static let warningInterval = Duration.seconds(60)

    private let capacity: Int
    /// A refused client is given time to read why, unless there are this many connections.
    private let hardCapacity: Int
    private let log: Log
    private var nextWarning = Duration.zero

    init(descriptorLimit: Int, log: Log) {
        let reserve = min(descriptorLimit / 2, max(64, min(descriptorLimit / 8, 512)))
        capacity = descriptorLimit - reserve
        hardCapacity = capacity + reserve / 4
        self.log = log
    }

    mutating func admit(_ client: HTTPConnection, asNumber number: Int, at now: Duration) -> Bool {
        guard number > capacity else { return true }
        let busy = Response.error(503, "The server has too many connections. Try again shortly.")
        client.refuse(with: busy.with(header: "Retry-After", "5"))
        if number > hardCapacity { client.socket.hangUp() }
        warn("Refusing connections: all \(capacity) are in use.", at: now)
        return false
    }

    mutating func warn(_ trouble: String, at now: Duration) {
        guard now >= nextWarning else { return }
        nextWarning = now + Self.warningInterval
        log.warning("\(trouble) Raise the open-file limit to serve more.")
    }
}
