import Glibc
import VitrineFlow
import VitrineHTTP
import VitrineLoop
import VitrineSupport

/// A web app that gives each visitor a coordinator tree.
///
/// ```swift
/// let app = LiveApp(title: "Notes")
/// app.run { NotesCoordinator(scheduler: app.loop) }
/// ```
public final class LiveApp {
    /// The loop on which everything runs. It is the scheduler to give to view models.
    public let loop = EventLoop()

    /// Who has signed in, through a `SignInCoordinator`.
    public let signIns: SignIns

    let routes = Router()
    var routePatterns: [String] = []

    private let title: String
    private let views: AppViews?

    /// Makes an app. One whose screens are all declared with `VitrineViews` needs no `views`.
    public init(title: String, views: AppViews? = nil) {
        self.title = title
        self.views = views
        signIns = SignIns(app: title, clock: loop.clock)
    }

    /// Makes an app whose browser modules and styles are in the folder `views`; see ``AppViews/folder(_:besideFile:)``.
    public convenience init(title: String, views: String, besideFile file: String = #filePath) {
        self.init(title: title, views: .folder(views, besideFile: file))
    }

    /// Serves until SIGINT or SIGTERM, calling `root` for each new session.
    ///
    /// It listens on `listen` (`HOST:PORT`), or else on the program's `--listen` argument, `VITRINE_LISTEN` or
    /// `127.0.0.1:8080`, and prints its URL. If it cannot start, it prints why and exits with status 1.
    ///
    /// On loopback, or with any `allowedHosts`, it answers only to `localhost`, IP addresses and those names, such as
    /// `*.example.com`. Otherwise another site could point a name of its own at it, and read it.
    public func run<Result>(
        listen: String? = nil, allowedHosts: [String] = [], root: @escaping () -> Coordinator<Result>
    ) {
        do {
            try checkRoutes()
            try signIns.open(on: loop)
            var assets = Assets(loadedAtOnce: ["runtime", "interaction", "dialogs", "diagnostics"])
            if let views { try assets.add(views) }
            let site = Site(assets: assets)
            let hub = SessionHub(clock: loop.clock, build: site.build, later: loop.beforeWaiting) {
                [signIns] session, route, request in
                session.start(root(), at: route, owner: AppVisit(request, tree: session.tree, signIns: signIns))
            }
            let router = Router()
            router.get("/assets/*", site.asset)
            hub.addRoutes(to: router)
            router.post("/claim", signIns.answerClaim)
            router.fallback { [title] request -> Response in try site.page(for: request, title: title) }

            let address = try (listen ?? Self.requestedAddress).map(ListenAddress.init) ?? .usual
            let server = try HTTPServer(loop: loop, address: address) { [routes] request in
                guard address.isLoopback || !allowedHosts.isEmpty,
                    let name = request.headers["Host"].map(Authority.init),
                    !name.isLocal(orAmong: allowedHosts.map { $0.lowercased() })
                else { return Self.choose(between: router, and: routes, for: request).respond(to: request) }
                return .just(.error(403, "This app does not answer to that name; add it to allowedHosts."))
            }
            loop.stopOnInterrupt {
                hub.endAll()
                server.stop()
            }
            writeWhole("\(title) is at \(server.address.url)\n")
            if withUnsafeCurrentTask(body: { $0 != nil }) {
                Log().warning(
                    "run was called from async code, so no task can run on the main actor; call it from a plain main.")
            }
            loop.run()
        } catch {
            Log().info("\(title): \(error)")
            exit(1)
        }
    }

    /// The server's own routes come first. A GET that no route takes is for the page, whatever else its path takes.
    private static func choose(between own: Router, and apps: Router, for request: Request) -> Router {
        guard !own.handles(request) else { return own }
        return apps.handles(request) || (apps.knows(request.path) && !["GET", "HEAD"].contains(request.method))
            ? apps : own
    }

    private static var requestedAddress: String? {
        let words = CommandLine.words.flatMap { $0.split(separator: "=", maxSplits: 1) }
        let variable = getenv("VITRINE_LISTEN").map { String(cString: $0) }
        return words.drop { $0 != "--listen" }.dropFirst().first.map(String.init) ?? (variable == "" ? nil : variable)
    }
}
