import VitrineAccess
import VitrineConfig
import VitrineDashboard
import VitrineData
import VitrineHTTP
import VitrineLive
import VitrineLoop
import VitrineRx
import VitrineStore

/// The one place where everything is wired up.
final class Server {
    private let invocation: Invocation
    private let loop = EventLoop()
    private let log = Log()
    private let site = Site(assets: Assets(builtIn: ["runtime", "dashboard"]))
    private let disposeBag = DisposeBag()
    private var signpost: Signpost?

    init(_ invocation: Invocation) { self.invocation = invocation }

    func run() throws {
        let source = ConfigurationSource(invocation)
        let (configuration, redactor) = try source.decode(source.read())
        let router = Router()
        let address = try invocation[.listen].map(ListenAddress.init) ?? configuration.listen ?? .usual
        let http = try HTTPServer(loop: loop, address: address, handler: router.respond)

        let folder = try DataFolder(invocation)
        let database = try Database(folder: folder, loop: loop, log: log)
        let gate = Gate(adminToken: try invocation.adminToken ?? TokenFile(in: folder).readOrMake())
        let store = try SQLiteStore(database)
        var figures = { ServerFigures() }
        let sources = SourcePool(services: SourceServices(invocation, loop: loop, log: log) { figures() })
        let wall = Wall(
            services: DashboardServices(
                clock: loop.clock, workers: loop, sources: sources, pushed: PushedValues(store: store),
                history: History(database)))
        let hub = SessionHub(clock: loop.clock, build: site.build, later: loop.beforeWaiting) { tree, route, _ in
            tree.start(AppCoordinator(wall: wall), at: route)
        }
        figures = {
            ServerFigures(viewers: hub.viewers, sessions: hub.sessionCount, coordinators: hub.census.coordinators)
        }

        let keeper = Keeper(wall: wall, store: store)
        ConfigurationReloader(source: source, loop: loop, log: log).configurations.startWith((configuration, redactor))
            .subscribe(onNext: {
                wall.apply($0, redactor: $1)
                keeper.sourcesDidChange()
            }).disposed(by: disposeBag)

        let feed = EventFeed(wall: wall, later: loop.beforeWaiting)
        hub.addRoutes(to: router)
        feed.addRoutes(to: router)
        PushRoutes(wall: wall, gate: gate).addRoutes(to: router)
        WidgetAPI(wall: wall).addRoutes(to: router)
        Vitals(wall: wall, hub: hub, feed: feed, store: store, database: database).addRoutes(to: router)
        DashboardPages(site: site, wall: wall).addRoutes(to: router)

        loop.stopOnInterrupt {
            hub.endAll()
            feed.endAll()
            http.stop()
        }
        announce(http.address.url, in: folder)
        loop.run()
        database.close()
    }

    private func announce(_ url: String, in folder: DataFolder) {
        signpost = Signpost(in: folder, pointingTo: url)
        Console.print("Vitrine is at \(url)")
        guard invocation.adminToken == nil else { return }
        Console.print("To put a number on the wall:\n  " + TokenFile(in: folder).exampleCommand(serverURL: url))
    }
}

extension DataFolder {
    init(_ invocation: Invocation) throws {
        let environment = invocation.environment.filter { !$0.value.isEmpty }
        let state = environment["XDG_STATE_HOME"] ?? environment["HOME"].map { $0 + "/.local/state" }
        guard let path = invocation[.data] ?? state.map({ $0 + "/vitrine" }) else {
            throw Failure("there is no home folder to keep data in; name one with --data DIR.")
        }
        self.init(path: path)
    }
}
