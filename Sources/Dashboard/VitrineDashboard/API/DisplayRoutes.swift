import VitrineAccess
import VitrineFlow
import VitrineHTTP
import VitrineJSON
import VitrineLive
import VitrineRx
import VitrineScreens
import VitrineStore

/// The API that pairs, lists, steers, mirrors and revokes displays.
extension Displays {
    package func addRoutes(to routes: Routes, gate: Gate, hub: SessionHub, peers: any Peers) {
        routes.get("/api/displays", requires: .admin) { [self] _ in
            Response.json(.array(all.map { report(on: $0).json }))
        }
        routes.post("/api/displays", requires: .admin) { [self] in try pair($0, by: gate.admin(behind: $0)) }
        routes.post("/api/displays/:name/commands", requires: .admin) { [self] request -> Single<Response> in
            let json = try request.json(expecting: #"a command such as {"action": "pause"}"#)
            return send(command(from: json), to: request.displayName, by: gate.admin(behind: request))
                .map { Response.noContent }.explainingStoreErrors()
        }
        routes.delete("/api/displays/:name", requires: .admin) { [self] request in
            revoke(request.displayName, by: gate.admin(behind: request)).map { Response.noContent }
                .explainingStoreErrors()
        }
        routes.get("/api/display/power", requires: .viewing) { [self] request -> Response in
            let holder = gate.caller(of: request, to: .view).rights.holder
            guard case .display(let id) = holder, let display = self[id] else {
                let advice = "Only a display can ask this; add ?key= with the key of its start URL."
                throw HTTPError(gate.knowsSender(of: request) ? 403 : 401, advice)
            }
            return Response.text(report(on: display).isDark ? "off\n" : "on\n")
        }
        routes.get("/api/displays/:name/live", requires: .admin) { [self] request -> Response in
            guard request.displayName != "*", let id = try matching(request.displayName).first?.id else {
                throw HTTPError(400, "A mirror shows one display; name it.")
            }
            return Mirror.response(to: request, of: originals(of: id, among: peers), in: hub)
        }
        _ = peers.serveStreams("mirrors:\(peers.id)", scheduler: clock.scheduler) { [self] id, stream in
            Mirror.feed(stream, from: trees(of: id), in: hub)
        }
    }

    private func trees(of id: String) -> Observable<SceneTree?> {
        follow(id).map { [presence] _ in presence.screen(of: id)?.tree }
    }

    /// The display's session, on whichever node it is.
    private func originals(of id: String, among peers: any Peers) -> Observable<Mirror.Original> {
        follow(id).map { [presence] _ in presence.otherNode(showing: id) }.distinctUntilChanged()
            .flatMapLatest { [self] node -> Observable<Mirror.Original> in
                guard let node else { return trees(of: id).map { .tree($0) } }
                return .just(.feed(peers.stream("mirrors:\(node)", of: id, scheduler: clock.scheduler)))
            }
    }

    private func pair(_ request: Request, by admin: Author) throws -> Single<Response> {
        let form = try DisplayForm(request.json(expecting: #"{"code", "name", "playlist"}"#))
        return add(form, by: admin).flatMap { [self] display -> Single<JSON> in
            guard form.code == nil else { return .just(report(on: display).json) }
            return makeStartRoute(for: display, by: admin).map { [self] route in
                var reply = report(on: display).json.object ?? [:]
                reply["startRoute"] = .string(route.description)
                return .object(reply)
            }
        }
        .map { .json($0, status: 201) }.explainingStoreErrors()
    }
}

extension Request {
    fileprivate var displayName: String { parameters["name"] ?? "" }
}
