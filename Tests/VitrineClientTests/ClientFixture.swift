import VitrineClient
import VitrineHTTP
import VitrineLoop
import VitrineNetworkTestSupport
import VitrineSupport
import VitrineTesting

/// An offline client, whose timeouts run in virtual time, and a server for it on loopback.
final class ClientFixture {
    let loop = EventLoop()
    let time = TestScheduler(initialClock: 0, simulateProcessingDelay: false)
    let router = Router()
    let client: CurlClient
    let server: HTTPServer
    /// What has been asked of `/record`.
    private(set) var recorded: [Request] = []

    init() throws {
        client = CurlClient(loop: loop, offline: true, scheduler: time)
        server = try HTTPServer(loop: loop, address: .anyLoopbackPort, handler: router.respond)
        router.fallback { [unowned self] request -> Response in
            if request.path == ["redirect"] {
                let status = request.query["status"].flatMap { Int($0) } ?? 302
                return Response(status: status, headers: ["Location": request.query["to"] ?? request.target])
            }
            recorded.append(request)
            return request.path == ["record"] ? .text("Recorded") : .error(404, "Unknown.")
        }
    }

    deinit {
        loop.shutDown()
    }

    var host: String { server.address.description }

    func url(_ target: String) -> String { "http://\(host)\(target)" }

    func redirect(to location: String, status: Int = 302) -> String {
        url("/redirect?status=\(status)&to=\(PercentCoding.encode(location))")
    }

    @discardableResult
    func send(_ request: ClientRequest) throws -> ClientResponse {
        try loop.value(of: client.send(request))
    }

    /// Starts a server that says exactly this to whoever connects, and returns its host and port.
    func serve(verbatim reply: String) throws -> String {
        let listener = try TCPListener(loop: loop, address: .anyLoopbackPort)
        listener.onConnection = { connection, _ in
            connection.write(Array(reply.utf8))
            connection.finish()
        }
        return listener.address.description
    }
}
