import Glibc
import VitrineClient
import VitrineFormats
import VitrineJSON
import VitrineLoop
import VitrineRx
import VitrineStore

/// Follows `/events` until it is interrupted, through any number of restarts of the server.
final class EventFollower {
    enum News {
        /// The current values follow.
        case connected
        case report(JSON)
        case lost(reason: String)
    }

    /// The server pings every ten seconds.
    private static let silenceLimit = RxTimeInterval.seconds(35)
    private static let retryDelay = RxTimeInterval.seconds(1)

    private let invocation: Invocation
    private let path: String
    private let loop = EventLoop()
    private lazy var client = CurlClient(invocation, loop: loop)
    private var folder: DataFolder?

    init(_ invocation: Invocation, ids: [String]) {
        self.invocation = invocation
        path = ids.isEmpty ? "/events" : "/events?ids=" + ids.joined(separator: ",")
    }

    func printLines() throws {
        var isLost = false
        // `head` may have had enough long before the next update would find that out.
        let pipeWatch = Observable<Int>.interval(.seconds(1), scheduler: loop).subscribe(onNext: { [loop] _ in
            var output = pollfd(fd: STDOUT_FILENO, events: 0, revents: 0)
            if poll(&output, 1, 0) > 0 { loop.stop() }
        })
        defer { pipeWatch.dispose() }
        try run { [loop] news in
            switch news {
            case .connected:
                if isLost { Console.print("vitrine: Connected.", to: STDERR_FILENO) }
                isLost = false
            case .report(let report): if !Console.print(report.text) { loop.stop() }
            case .lost(let reason):
                if !isLost { Console.print("vitrine: \(reason) Trying again…", to: STDERR_FILENO) }
                isLost = true
            }
        }
    }

    func showTable() throws {
        var table = WatchTable(isColoured: invocation.environment["NO_COLOR", default: ""].isEmpty)
        let screen = Terminal()
        let changes = PublishRelay<Void>()
        let seconds = Observable<Int>.interval(.seconds(1), scheduler: loop).map { _ in }
        let drawing = Observable.merge(changes.throttle(.milliseconds(100), scheduler: loop), seconds).startWith(())
            .subscribe(onNext: { [clock = loop.clock] in
                screen.show(table.lines(fitting: screen.size, now: clock.now()))
            })
        defer {
            drawing.dispose()
            screen.restore()
        }
        try run { news in
            table.apply(news)
            changes.accept(())
        }
    }

    private func run(_ handle: @escaping (News) -> Void) throws {
        var failure: (any Error)?
        let watching = Observable<Int>.timer(.seconds(0), period: Self.retryDelay, scheduler: loop)
            .flatMapFirst { [self] _ in connection() }
            .subscribe(
                onNext: handle,
                onError: { [loop] error in
                    failure = error
                    loop.stop()
                })
        loop.stopOnInterrupt { watching.dispose() }
        loop.run()
        watching.dispose()
        if let failure { throw failure }
    }

    /// Ends with `.lost`, or fails if trying again could not help. A restarted server may have a new port.
    private func connection() -> Observable<News> {
        do {
            let remote = try Remote(invocation, known: folder)
            folder = remote.folder ?? folder
            return news(from: remote)
        } catch {
            return .just(.lost(reason: "No server runs on \(error.folder.path)."))
        }
    }

    private func news(from remote: Remote) -> Observable<News> {
        var parser = EventStreamParser(limit: 64 << 20)
        return client.stream(remote.request("GET", path)).timeout(Self.silenceLimit, scheduler: loop)
            .concatMap { event -> Observable<News> in
                switch event {
                case .head(let response):
                    try Self.check(response, from: remote)
                    return .just(.connected)
                case .chunk(let bytes):
                    return .from(try parser.receive(bytes).map { .report(try JSON(parsing: $0.data)) })
                }
            }
            .concat(Observable.just(.lost(reason: "The server closed the stream.")))
            .catch { error in
                switch error {
                case is Failure: throw error
                case ClientError.badURL, ClientError.badRequest, ClientError.offline: throw Remote.failure(for: error)
                case RxError.timeout: return .just(.lost(reason: "The server has gone silent."))
                default: return .just(.lost(reason: "\(error)".onOneLine))
                }
            }
    }

    private static func check(_ response: ClientResponse, from remote: Remote) throws {
        guard response.status < 500, response.status != 429 else { throw Outage(status: response.status) }
        guard response.isSuccess else { throw remote.refusal(in: response) }
        guard response.headers["Content-Type"]?.hasPrefix("text/event-stream") == true else {
            throw Failure("the server sent no event stream; check --url.")
        }
    }

    private struct Outage: Error, CustomStringConvertible {
        let status: Int

        var description: String { "The server answered \(status)." }
    }
}
