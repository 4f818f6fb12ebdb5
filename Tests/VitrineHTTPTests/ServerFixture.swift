import Testing
import VitrineHTTP
import VitrineLoop
import VitrineNetworkTestSupport
import VitrineRx
import VitrineSupport
import VitrineTesting

/// A server on a real socket, whose time limits run in virtual time.
final class ServerFixture {
    final class Lines {
        var all: [String] = []
    }

    let loop = EventLoop()
    let time = TestScheduler(initialClock: 0, simulateProcessingDelay: false)
    let router = Router()
    let logged = Lines()
    let server: HTTPServer

    init(descriptorLimit: Int? = nil) throws {
        server = try HTTPServer(
            loop: loop, address: .anyLoopbackPort, log: Log { [logged] in logged.all.append($0) }, scheduler: time,
            descriptorLimit: descriptorLimit, handler: router.respond)
        router.get("/hello") { _ in .text("Hello") }
        router.post("/echo") { Response(body: $0.body) }
    }

    deinit {
        loop.shutDown()
    }

    /// A new connection that has sent `text`.
    func connect(sending text: String = "") throws -> TestSocket {
        let socket = try TestSocket(loop: loop, port: server.address.port)
        try socket.send(text)
        return socket
    }

    func get(_ target: String) throws -> TestSocket {
        try connect(sending: "GET \(target) HTTP/1.1\r\nHost: a\r\n\r\n")
    }

    func pass(seconds: Int) {
        loop.settle()
        time.advanceTo(time.clock + seconds)
        loop.settle()
    }
}

/// A response as a client reads it.
struct Reply {
    var status: Int
    var headers: Headers = [:]
    var body = ""
}

extension TestSocket {
    /// Takes the next head, and with `hasBody` as many bytes as it announces.
    func reply(hasBody: Bool = true) throws -> Reply {
        let blankLine = Array("\r\n\r\n".utf8)
        try read { hasEnded || received.firstRange(of: blankLine) != nil }
        let end = try #require(received.firstRange(of: blankLine))
        let lines = received[..<end.lowerBound].split(separator: blankLine[..<2])
        var reply = Reply(status: try #require(Int(String(decoding: lines[0].dropFirst(9).prefix(3), as: UTF8.self))))
        for line in lines.dropFirst() { reply.headers.add(line: line) }
        received.removeFirst(end.upperBound)

        let length = hasBody ? reply.headers["Content-Length"].flatMap { Int($0) } ?? 0 : 0
        try read { received.count >= length }
        reply.body = String(decoding: received[..<length], as: UTF8.self)
        received.removeFirst(length)
        return reply
    }
}
