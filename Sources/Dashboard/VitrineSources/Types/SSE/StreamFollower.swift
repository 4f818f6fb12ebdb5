import VitrineClient
import VitrineFormats
import VitrineHTTP
import VitrineRx

/// Stays with a Server-Sent Events stream: when an open one ends or breaks, it reconnects where it left off.
///
/// Failing to connect is an error, which the source's back-off answers.
final class StreamFollower {
    enum News {
        case connected
        case event(EventStreamParser.Event)
        /// Status 204, the standard's way to say "do not come back".
        case dismissed
    }

    private struct Interruption: Error {}

    /// A server that says `retry: 0` and hangs up must not make us spin.
    private static let shortestRetry = Duration.milliseconds(100)

    private let request: ClientRequest
    private let context: SourceContext
    private var lastEventID = ""
    private var retry = Duration.seconds(3)

    init(_ request: ClientRequest, context: SourceContext) {
        self.request = request
        self.context = context
    }

    func news() -> Observable<News> {
        Observable.deferred(connection).retry { [self] (errors: Observable<any Error>) in
            errors.flatMap { [self] error -> Observable<Void> in
                guard error is Interruption else { throw error }
                return context.after(retry)
            }
        }
    }

    private func connection() -> Observable<News> {
        var request = request
        request.headers["Cache-Control"] = "no-cache"
        if !lastEventID.isEmpty, Headers.isValid(value: lastEventID) { request.headers["Last-Event-ID"] = lastEventID }
        var parser = EventStreamParser(lastEventID: lastEventID)
        var isOpen = false

        return context.client.stream(request)
            .catch { isOpen ? .empty() : .error($0) }
            .flatMap { [self] part -> Observable<News> in
                switch part {
                case .head(let head):
                    guard head.status != 204 else { return .just(.dismissed) }
                    try check(head)
                    isOpen = true
                    return .just(.connected)
                case .chunk(let bytes):
                    let events = try parser.receive(bytes)
                    lastEventID = parser.lastEventID
                    retry = max(parser.retry ?? retry, Self.shortestRetry)
                    return .from(events.map(News.event))
                }
            }
            .concat(Observable.deferred { isOpen ? .error(Interruption()) : .empty() })
    }

    private func check(_ head: ClientResponse) throws {
        guard head.status == 200 else { throw head.failure(at: context.now()) }
        guard head.headers["Content-Type"]?.lowercased().hasPrefix("text/event-stream") == true else {
            throw SourceError("The reply is not an event stream (text/event-stream). Use \"type: http\" for it.")
        }
    }
}
