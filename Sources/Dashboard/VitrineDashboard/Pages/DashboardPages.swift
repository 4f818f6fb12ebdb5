import VitrineAccess
import VitrineBoards
import VitrineFlow
import VitrineHTTP
import VitrineJSON
import VitrineLive
import VitrineRx
import VitrineScreens
import VitrineStore

/// Serves the page at every address that nothing else answers, with its files and its sessions.
package struct DashboardPages {
    /// Image and frame widgets may show any web address; scripts, styles and connections stay our own.
    private static let policy = Site.strictPolicy.merging(
        [
            "img-src": "'self' data: http: https:", "frame-src": "http: https:", "font-src": "'self' data:",
            "manifest-src": "'self'",
        ], uniquingKeysWith: { $1 })

    private let site: Site
    private let look: BehaviorRelay<Look>
    private let sessions: SessionRouter
    private let gate: Gate
    private let wall: Wall
    /// The paths at or below which there are screens.
    private let roots: [String]

    package init(
        site: Site, look: BehaviorRelay<Look>, hub: SessionHub, peers: any Peers, gate: Gate, wall: Wall,
        ownTabs: [DashboardTab]
    ) {
        roots = Destination.roots + ownTabs.map(\.route.description)
        (self.site, self.look) = (site, look)
        sessions = SessionRouter(hub: hub, peers: peers)
        (self.gate, self.wall) = (gate, wall)
    }

    package func addRoutes(to routes: Routes) {
        routes.get("/assets/*", requires: .nothing, asset)
        // A session authorises each of its own routes, and knows whom it belongs to.
        routes.get("/live", requires: .nothing) { request in
            gate.renewingCookie(of: request, in: sessions.open(request))
        }
        routes.post("/live/:session", requires: .nothing, sessions.post)
        routes.get("/api/routes", requires: .admin) { [weak routes] _ in Response.json(index(of: routes)) }
        routes.pages(page)
    }

    private func asset(for request: Request) throws -> Response {
        guard request.path.count == 3, request.path[1] == "own" else { return try site.asset(for: request) }
        return try look.value.file(named: request.path[2], title: title(for: request), for: request)
    }

    private func title(for request: Request) -> String { gate.allows(.view, to: request) ? wall.title : "Vitrine" }

    private func page(for request: Request) throws -> Response {
        // A script that mistypes an API route should get an error, not a page.
        guard !["api", "live", "widgets", "favicon.ico"].contains(request.path.first) else {
            throw HTTPError(404, "Nothing answers at this address; check the path.")
        }
        var policy = Self.policy
        if Destination(Route(path: request.path)).mayBeFramed, !gate.server.embedOrigins.isEmpty {
            policy["frame-ancestors"] = gate.server.embedOrigins.joined(separator: " ")
        }
        return try site.page(
            for: request, title: title(for: request), basePath: gate.server.basePath, dress: look.value.dress,
            policy: policy
        )
        .with(header: "Cache-Control", "private, no-cache")
    }

    private func index(of routes: Routes?) -> JSON {
        let api = (routes?.all ?? []).map { method, pattern, requirement -> JSON in
            ["method": .string(method), "path": .string(pattern), "requires": .string(requirement.rawValue)]
        }
        return ["api": .array(api), "pages": .array(roots.map(JSON.string))]
    }
}
