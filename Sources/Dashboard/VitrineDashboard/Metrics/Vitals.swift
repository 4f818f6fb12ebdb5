import VitrineAccess
import VitrineAlerts
import VitrineBoards
import VitrineHTTP
import VitrineLive
import VitrineRx
import VitrineScreens
import VitrineSources
import VitrineStore
import VitrineSupport

/// `/healthz` and `/metrics`: how the server itself is doing.
package struct Vitals {
    private let hub: SessionHub
    private let feed: EventFeed
    private let alerting: Alerting
    private let guarded: GuardedWall
    private let sources: SourcePool
    private let store: any Store
    private let database: Database
    private let lag: LagMeter
    private let nodes = BehaviorRelay(value: 1)

    package init(
        hub: SessionHub, feed: EventFeed, alerting: Alerting, wall: GuardedWall, sources: SourcePool, store: any Store,
        database: Database, peers: any Peers, disruptions: Disruptions, scheduler: any SchedulerType
    ) {
        self.hub = hub
        self.feed = feed
        self.alerting = alerting
        guarded = wall
        self.store = store
        self.database = database
        self.sources = sources
        lag = LagMeter(disruptions, scheduler: scheduler)
        _ = Observable.combineLatest(peers.others.startWith([:]), peers.isCutOff) { $1 ? 0 : $0.count + 1 }
            .subscribe(onNext: nodes.accept)
    }

    package func addRoutes(to routes: Routes) {
        // It says only that the loop is turning: a restart would mend neither a failing source nor a full disk.
        routes.get("/healthz", requires: .nothing) { _ in
            Response.text("ok\n").with(header: "Cache-Control", "no-store")
        }
        routes.get("/metrics", requires: .viewing) { request in
            var metrics = Exposition()
            let wall = guarded.visible(to: request)
            describeReaders(in: &metrics)
            describeStorage(of: wall, in: &metrics)
            describeSources(of: wall, in: &metrics)
            describeAlerts(of: wall, in: &metrics)
            return Response.text(metrics.text, contentType: Exposition.contentType)
        }
    }

    private func describeReaders(in metrics: inout Exposition) {
        metrics.add(.gauge, "viewers", "Sessions that a page is looking at.", hub.viewers)
        metrics.add(.gauge, "sessions", "Sessions, those that await their page included.", hub.sessionCount)
        metrics.add(.gauge, "coordinators", "Running coordinators in all sessions.", hub.census.coordinators)
        metrics.add(.gauge, "event_readers", "Clients that are reading /events.", feed.readerCount)
        let streams = [("live", hub.traffic), ("events", feed.traffic)]
        metrics.add(
            .counter, "events_total", "Updates sent, once for each reader.", by: "stream",
            streams.map { ($0, Double($1.events)) })
        metrics.add(
            .counter, "conflated_frames_total", "Updates that a newer one replaced before they were sent.",
            by: "stream",
            streams.map { ($0, Double($1.conflated)) })
        metrics.add(
            .gauge, "loop_lag_seconds", "The longest that a timer ran late in the last minute.", lag.worst / .seconds(1)
        )
    }

    private func describeStorage(of wall: VisibleWall, in metrics: inout Exposition) {
        metrics.add(.gauge, "nodes", "The nodes that serve this wall, or 0 while Redis is out of reach.", nodes.value)
        // Totals would tell of what is hidden.
        if wall.isWhole {
            metrics.add(.gauge, "pushed_ids", "Ids that hold pushed data.", store.pushed.ids.count)
            metrics.add(.gauge, "pushed_bytes", "The size of all pushed data.", store.pushed.bytes)
        }
        metrics.add(.counter, "commits_total", "Commits that the database stored.", database.commits.stored)
        metrics.add(
            .counter, "commit_failures_total", "Commits that failed, as on a full disk.", database.commits.failed)
    }

    private func describeAlerts(of wall: VisibleWall, in metrics: inout Exposition) {
        metrics.add(
            .gauge, "alerts_open", "Alerts that have been raised and not resolved.",
            alerting.journal.ledger.openCount(where: wall.shows))
        let notifiers = wall.notifiers(of: alerting)
        func add(_ kind: Exposition.Kind, _ name: String, _ help: String, _ figure: (Outbox.Status) -> Int) {
            metrics.add(
                kind, "notifier_" + name, help, by: "notifier",
                notifiers.map { ($0.name, Double(figure($0))) })
        }
        add(.gauge, "failing", "1 if the last attempt failed.") { $0.failure == nil ? 0 : 1 }
        guard wall.isWhole else { return }
        add(.gauge, "waiting", "Changes to alerts that are in its outbox.", \.waiting)
        add(.counter, "deliveries_total", "Attempts that succeeded.", \.sent)
        add(.counter, "failures_total", "Attempts that failed.", \.failed)
        add(.counter, "dropped_total", "Changes to alerts that it gave up.", \.dropped)
    }

    private func describeSources(of wall: VisibleWall, in metrics: inout Exposition) {
        let names = wall.isWhole ? sources.names : sources.names.filter(wall.shows(source:))
        func add(_ kind: Exposition.Kind, _ name: String, _ help: String, _ figure: (LiveSource) -> Double?) {
            let samples = names.compactMap { name in sources[name].flatMap(figure).map { (name, $0) } }
            metrics.add(kind, "source_" + name, help, by: "source", samples)
        }
        add(.counter, "fetches_total", "Fetches, failed ones included.") { Double($0.figures.fetches) }
        add(.counter, "failures_total", "Fetches that failed.") { Double($0.figures.failures) }
        add(.gauge, "failing", "1 if the last fetch failed.") { $0.reading.error == nil ? 0 : 1 }
        add(.gauge, "duration_seconds", "How long the last fetch took.") {
            $0.figures.lastDuration.map { $0 / .seconds(1) }
        }
    }
}
