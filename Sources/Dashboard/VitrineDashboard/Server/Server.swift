import VitrineAccess
import VitrineActions
import VitrineAlerts
import VitrineBoards
import VitrineClient
import VitrineHTTP
import VitrineLive
import VitrineLoop
import VitrineRx
import VitrineScreens
import VitrineSources
import VitrineStore
import VitrineSupport
import VitrineWidgets

/// The one place where everything is wired up.
final class Server {
    private let invocation: Invocation
    private let loop = EventLoop()
    private let log = Log()
    private let disposeBag = DisposeBag()
    private var respond: (Request) -> Single<Response> = { _ in .never() }
    private var urlFile: ServerURLFile?

    init(_ invocation: Invocation) { self.invocation = invocation }

    func run() throws {
        let own = invocation.own
        var assets = Assets(loadedAtOnce: ["runtime", "dashboard"] + (own.views == nil ? [] : ["diagnostics"]))
        if let views = own.views { try assets.add(views) }
        let site = Site(assets: assets)
        MemoryTrimmer.returnLargeBlocks()
        var figures = { ServerFigures() }
        let client = CurlClient(invocation, loop: loop)
        var services = SourceServices(invocation, client: client, loop: loop, log: log) { figures() }
        let registry = own.registry(gitHub: services.github)
        let reloader = ConfigurationReloader(
            source: ConfigurationSource(invocation), registry: registry, notifiers: own.notifierRegistry,
            files: services.files, loop: loop, log: log)
        let first = try reloader.first()
        let configuration = first.value
        let address = try invocation[.listen].map(ListenAddress.init) ?? configuration.server.listen ?? .usual
        // Listening comes first, so that a port that is taken is reported before any data is touched.
        let http = try HTTPServer(loop: loop, address: address) { [weak self] in
            self?.respond($0) ?? .never()
        }

        let folder = try DataFolder(invocation)
        let database = try Database(folder: folder, loop: loop, log: log)
        let storage = try Storage(
            database, cluster: configuration.cluster, invocation: invocation, loop: loop, log: log)
        let (store, peers) = (storage.store, storage.peers)
        let gate = Gate(
            adminToken: try invocation.adminToken ?? TokenFile(in: folder).readOrMake(),
            store: store, clock: loop.clock)
        let singleSignOn = SingleSignOn(gate: gate, client: client, store: store, peers: peers, log: log)

        var timezone: String?
        let heartbeats = Heartbeats(store: store)
        (services.peers, services.heartbeats, services.timezone) = (peers, heartbeats, { timezone })
        var displays: Displays?
        services.displays = { displays?.attendance(grace: $0) }
        let sources = SourcePool(services: services)
        let pushed = PushedValues(store: store)
        let (history, disruptions) = (History(database), services.disruptions)
        let actions = Actions(
            context: ActionContext(
                client: client, loop: loop, clock: loop.clock, environment: invocation.environment,
                shared: services.shared),
            store: store, peers: peers, log: log)
        let wall = Wall(
            registry: registry, sources: sources, pushed: pushed, store: store, peers: peers,
            services: WidgetServices(
                clock: loop.clock, readings: services.lane, viewers: services.viewerLane, history: history,
                outages: Outages(store: store), events: PushedEvents(pushed, store: store), actions: actions,
                disruptions: disruptions,
                zone: .system(environment: services.environment)))
        let alerting = Alerting(
            wall: wall, store: store, peers: peers, context: NotifierContext(invocation, client: client, loop: loop),
            log: log)
        let app = App(
            wall: wall, alerting: alerting, gate: gate, store: store, peers: peers, gitHub: services.github,
            ownTabs: own.tabs, client: client, clock: loop.clock, workers: loop.ownThreads, log: log)
        let hub = SessionHub(
            clock: loop.clock, build: site.build, idPrefix: peers.id, later: loop.beforeWaiting, start: app.start)
        displays = app.displays
        let look = BehaviorRelay(value: Look(first))
        figures = {
            ServerFigures(viewers: hub.viewers, sessions: hub.sessionCount, coordinators: hub.census.coordinators)
        }

        let readingCache = ReadingCache(sources: sources, store: store, scheduler: loop)
        reloader.errors.bind(to: app.configurationErrors).disposed(by: disposeBag)
        reloader.watch(after: first, remotes: RemoteDashboards(services: services, store: store))
            .subscribe(onNext: { [log, cluster = configuration.cluster, environment = invocation.environment] loaded in
                let next = loaded.value
                if next.cluster != cluster { log.warning("A change to cluster takes a restart.") }
                timezone = next.wall.timezone
                look.accept(Look(loaded))
                hub.look = look.value.tag
                gate.apply(next.access, server: next.server, boards: next.wall.audiences)
                wall.apply(next.wall, redactor: loaded.redactor)
                readingCache.sourcesDidChange()
                let origin = next.origin(listeningOn: http.address, environment: environment)
                alerting.apply(next.alerts, from: origin, redactor: loaded.redactor)
            }).disposed(by: disposeBag)

        let guarded = GuardedWall(wall, gate: gate)
        let feed = EventFeed(wall: guarded, scheduler: loop, later: loop.beforeWaiting)
        let alertFeed = AlertFeed(alerting: alerting, wall: guarded, scheduler: loop)
        let routes = Routes(gate: gate, isListeningOnLoopback: address.isLoopback)
        respond = routes.respond
        if configuration.cluster != nil {
            // A client's last request may have gone to another node, and this one must see what that did.
            respond = { request in peers.catchUp().flatMap { routes.respond(to: request) } }
        }
        gate.addRoutes(to: routes)
        singleSignOn.addRoutes(to: routes)
        gate.audit.addRoutes(to: routes, clock: loop.clock)
        feed.addRoutes(to: routes)
        PushRoutes(wall: wall, gate: gate, pushed: pushed, clock: loop.clock).addRoutes(to: routes)
        HeartbeatRoutes(sources: sources, heartbeats: heartbeats).addRoutes(to: routes)
        BoardRoutes(wall: guarded).addRoutes(to: routes)
        let widgets = WidgetAPI(wall: wall, gate: gate)
        widgets.addRoutes(to: routes)
        BadgeRoutes(widgets: widgets, wall: guarded).addRoutes(to: routes)
        PictureRoutes(widgets: widgets, wall: guarded).addRoutes(to: routes)
        ActionRoutes(actions: actions, wall: guarded, widgets: widgets, scheduler: loop).addRoutes(to: routes)
        Vitals(
            hub: hub, feed: feed, alerting: alerting, wall: guarded, sources: sources, store: store, database: database,
            peers: peers, disruptions: disruptions, scheduler: loop
        )
        .addRoutes(to: routes)
        ShareRoutes(shares: app.shares, gate: gate).addRoutes(to: routes)
        app.displays.addRoutes(to: routes, gate: gate, hub: hub, peers: peers)
        AlertRoutes(alerting: alerting, wall: guarded, clock: loop.clock).addRoutes(to: routes)
        alertFeed.addRoutes(to: routes)
        DashboardPages(site: site, look: look, hub: hub, peers: peers, gate: gate, wall: wall, ownTabs: own.tabs)
            .addRoutes(to: routes)

        loop.stopOnInterrupt {
            hub.endAll()
            feed.endAll()
            alertFeed.endAll()
            http.stop()
        }
        announce(gate.server.localURL(listeningOn: http.address), in: folder)
        gate.warnings(listeningOn: http.address).subscribe(onNext: log.warning).disposed(by: disposeBag)
        disruptions.watch(isCutOff: peers.isCutOff).disposed(by: disposeBag)
        http.shortages.subscribe(onNext: disruptions.noteRefusal).disposed(by: disposeBag)
        // Its callbacks hold it weakly, and an optimised build would otherwise be free to release it first.
        withExtendedLifetime(self) { loop.run() }
        database.close {
            readingCache.close()
            history.close()
        }
    }

    private func announce(_ url: String, in folder: DataFolder) {
        urlFile = ServerURLFile(in: folder, pointingTo: url)
        Console.print("Vitrine is at \(url)")
        guard invocation.adminToken == nil else { return }
        Console.print("To put a number on the wall:\n  " + TokenFile(in: folder).exampleCommand(serverURL: url))
    }
}
