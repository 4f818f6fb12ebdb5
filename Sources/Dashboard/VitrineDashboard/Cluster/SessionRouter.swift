import FoundationEssentials
import VitrineHTTP
import VitrineJSON
import VitrineLive
import VitrineRx
import VitrineStore

/// Takes Inputs and polls to the node that has their session, whose id starts with that node's.
///
/// The whole request goes there, so that node checks its credential as if it had come directly.
final class SessionRouter {
    private let hub: SessionHub
    private let peers: any Peers
    private let disposeBag = DisposeBag()

    init(hub: SessionHub, peers: any Peers) {
        self.hub = hub
        self.peers = peers
        peers.answer(Self.topic(of: peers.id)) { [weak self] question in
            .just(Request(forwarded: question).flatMap { self?.respond(to: $0) }?.forwarded ?? .null)
        }
        .disposed(by: disposeBag)
    }

    func post(_ request: Request) -> Single<Response> {
        guard let owner = otherNode(having: request.session) else { return .just(respond(to: request)) }
        return forward(request, to: owner).map { [self] in $0 ?? respond(to: request) }
            .catch { throw HTTPError(503, "The node that has this session cannot be reached: \($0).") }
    }

    /// A stream is never relayed: it would cost Redis every frame, and tie its viewer's fate to two nodes.
    func open(_ request: Request) -> Single<Response> {
        guard request.query["poll"] == "1", request.method == "GET",
            let owner = request.headers["Last-Event-ID"].flatMap(otherNode)
        else { return .just(respond(to: request)) }
        return forward(request, to: owner).catchAndReturn(nil).map { [self] in $0 ?? respond(to: request) }
    }

    private static func topic(of node: String) -> String { "sessions:\(node)" }

    private func otherNode(having session: String) -> String? {
        let owner = String(session.prefix(peers.id.count))
        return owner.isEmpty || owner == peers.id ? nil : owner
    }

    /// Nil if that node is gone.
    private func forward(_ request: Request, to node: String) -> Single<Response?> {
        peers.ask(Self.topic(of: node), request.forwarded).map { $0.flatMap(Response.init(forwarded:)) }
    }

    private func respond(to request: Request) -> Response {
        do {
            return try request.method == "POST" ? hub.post(request, to: request.session) : hub.open(request)
        } catch {
            return (error as? HTTPError ?? HTTPError(500, "\(error)")).response
        }
    }
}

extension Request {
    fileprivate var session: String { path.last ?? "" }

    fileprivate var forwarded: JSON {
        [
            "method": .string(method), "target": .string(target), "peer": .string(peer), "headers": headers.forwarded,
            "body": body.forwarded,
        ]
    }

    fileprivate init?(forwarded json: JSON) {
        guard let method = json["method"]?.string, let target = json["target"]?.string, let peer = json["peer"]?.string
        else { return nil }
        try? self.init(
            method: method, target: target, headers: Headers(forwarded: json["headers"]),
            body: Array(forwarded: json["body"]), peer: peer)
    }
}

extension Response {
    fileprivate var forwarded: JSON {
        ["status": .integer(status), "headers": headers.forwarded, "body": body.forwarded]
    }

    fileprivate init?(forwarded json: JSON) {
        guard let status = json["status"]?.int else { return nil }
        self.init(status: status, headers: Headers(forwarded: json["headers"]), body: Array(forwarded: json["body"]))
    }
}

extension Headers {
    fileprivate var forwarded: JSON { .array(fields.map { [.string($0.name), .string($0.value)] }) }

    fileprivate init(forwarded json: JSON?) {
        self = [:]
        for field in json?.array ?? [] { add(field[0]?.string ?? "", field[1]?.string ?? "") }
    }
}

extension [UInt8] {
    fileprivate var forwarded: JSON { .string(Data(self).base64EncodedString()) }

    fileprivate init(forwarded json: JSON?) {
        self.init(json?.string.flatMap { Data(base64Encoded: $0) } ?? Data())
    }
}
