import VitrineLoop
import VitrineRx
import VitrineSupport

/// Reads a connection's requests and answers them, one at a time and in order.
final class HTTPConnection: Client {
    private enum State {
        case reading
        case answering
        /// The last response has been given, or a stream has taken the socket over.
        case done
    }

    /// A larger body is written by itself, since copying it would cost more than a second write.
    private static let largestJoinedBody = 16 << 10

    let socket: TCPConnection
    private let table: ClientTable
    private let handler: (Request) -> Single<Response>
    private let log: Log
    private var parser: RequestParser
    private var state = State.reading
    private var answer: Disposable?
    private var answeredCount = 0
    private var isServing = false
    private var inputHasEnded = false
    /// This connection's part of the shared allowance.
    private var heldCount = 0 {
        didSet { table.allowance.replace(oldValue, with: heldCount) }
    }

    init(
        socket: TCPConnection, peer: String, table: ClientTable, log: Log,
        handler: @escaping (Request) -> Single<Response>
    ) {
        self.socket = socket
        self.table = table
        self.log = log
        self.handler = handler
        parser = RequestParser(peer: peer)
    }

    var wait: Wait? {
        if let wait = socket.wait { return wait }
        if state == .answering { return .answer(request: answeredCount) }
        if parser.isReadingBody { return .body(request: answeredCount) }
        return parser.isBetweenRequests && answeredCount > 0
            ? .nextRequest(answeredCount) : .head(request: answeredCount)
    }

    func giveUp() {
        guard let complaint = wait?.complaint else { return socket.close() }
        refuse(with: complaint.response)
    }

    /// Sends a last response, whatever was asked.
    func refuse(with response: Response) {
        answer?.dispose()
        send(response, includingBody: true, keepsAlive: false)
    }

    func connectionReceived(_ bytes: ArraySlice<UInt8>) {
        parser.append(bytes)
        serve()
    }

    func connectionInputEnded() {
        inputHasEnded = true
        serve()
    }

    func connectionDrained() {
        serve()
    }

    func connectionClosed() {
        state = .done
        heldCount = 0
        answer?.dispose()
        table.remove(self)
    }

    private var canServe: Bool { state == .reading && socket.isWritable }

    /// Handles the requests that have arrived. An answer given at once returns to this loop rather than recursing.
    private func serve() {
        guard !isServing else { return }
        isServing = true
        defer { isServing = false }
        do {
            while canServe, let event = try parser.next() { handle(event) }
        } catch {
            refuse(with: error.response)
        }
        if canServe, inputHasEnded {
            parser.isBetweenRequests ? socket.finish() : refuse(with: .error(400, "The request is incomplete."))
        }
        accountForInput()
        // A client that sends faster than it is answered has to wait.
        if state != .done { socket.isReading = canServe || !parser.hasUnparsedInput }
    }

    private func accountForInput() {
        if state == .reading, !table.allowance.allows(parser.heldCount) { refuse(with: RequestAllowance.refusal) }
        if state == .done { parser.dropEverything() }
        heldCount = parser.heldCount
    }

    private func handle(_ event: RequestParser.Event) {
        switch event {
        case .expectsContinue: socket.write(Array("HTTP/1.1 100 Continue\r\n\r\n".utf8))
        case .request(let request, let keepsAlive): respond(to: request, keepsAlive: keepsAlive)
        }
    }

    private func respond(to request: Request, keepsAlive: Bool) {
        let (method, understandsChunks) = (request.method, request.understandsChunks)
        func reply(_ response: Response) {
            var response = response
            if !understandsChunks { response.prefersChunks = false }
            answer = nil
            send(response, includingBody: method != "HEAD", keepsAlive: keepsAlive)
            serve()
        }
        // Later segments and the query may hold a secret.
        let place = request.path.first ?? ""
        state = .answering
        let subscription = handler(request).subscribe(
            onSuccess: reply,
            onFailure: { [log] error in
                if let refusal = error as? HTTPError { return reply(refusal.response) }
                log.warning("A \(method) request under /\(place) failed: \(error)")
                reply(.error(500, "The server failed to answer. Its log says why."))
            })
        if state == .answering { answer = subscription }
    }

    private func send(_ response: Response, includingBody: Bool, keepsAlive: Bool) {
        answeredCount += 1
        if includingBody, let open = response.openStream {
            state = .done
            let stream = StreamConnection(
                socket: socket, table: table, head: response.head(keepsAlive: false, date: table.date.text()))
            table.install(stream)
            open(response.prefersChunks ? ChunkedStream(stream) : stream)
            inputHasEnded ? stream.close() : stream.sendHead()
            return
        }
        let head = response.head(keepsAlive: keepsAlive, date: table.date.text())
        let body = includingBody && response.hasBody ? response.body : []
        for part in body.count <= Self.largestJoinedBody ? [head + body] : [head, body] { socket.write(part) }
        state = keepsAlive ? .reading : .done
        if !keepsAlive { socket.finish() }
    }
}
