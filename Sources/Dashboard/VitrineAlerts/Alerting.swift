import VitrineBoards
import VitrineConfig
import VitrineHTTP
import VitrineJSON
import VitrineRx
import VitrineStore
import VitrineSupport
import VitrineWidgets

/// The parts of this module, wired up.
package final class Alerting {
    package let journal: AlertJournal
    package let alerts: Alerts
    package let silences: Silences
    package let outbox: Outbox
    package let takeovers: Takeovers
    /// Whether the configuration has any use for alerts.
    package let isInUse = BehaviorRelay(value: false)

    private let wall: Wall
    private let context: NotifierContext
    private let log: Log
    /// Whether this is the one node that sends.
    private let isSender: Observable<Bool>
    private var lifeSigns = DisposeBag()

    package init(wall: Wall, store: any Store, peers: any Peers, context: NotifierContext, log: Log) {
        let clock = context.clock
        (self.wall, self.context, self.log) = (wall, context, log)
        isSender = peers.lease("alerts")
        journal = AlertJournal(store: store, peers: peers, clock: clock)
        silences = Silences(store: store, jumps: wall.services.disruptions.jumps, clock: clock, log: log)
        takeovers = Takeovers(wall: wall, journal: journal, silences: silences, clock: clock, log: log)
        outbox = Outbox(journal: journal, store: store, isSender: isSender, context: context, log: log)
        alerts = Alerts(
            wall: wall, journal: journal, silences: silences, store: store, peers: peers,
            isSender: isSender, clock: clock, log: log)
    }

    /// Call it once the wall has the same configuration.
    package func apply(_ settings: AlertSettings, from origin: Notice.Origin, redactor: Redactor) {
        journal.retention = wall.services.history.retention
        silences.apply(settings.windows, in: origin.zone)
        outbox.apply(settings.notifiers, from: origin, redactor: redactor)
        alerts.apply(settings.policy)
        isInUse.accept(settings.isInUse || !settings.notifiers.isEmpty)
        lifeSigns = DisposeBag()
        guard let lifeSign = settings.lifeSign else { return }
        let calls = Observable<Never>.create { [context, log] _ in
            lifeSign.run(in: context, redactor: redactor, log: log)
        }
        isSender.flatMapLatest { $0 ? calls : .empty() }.subscribe().disposed(by: lifeSigns)
    }

    /// Sets the silence that `order` asks for, and gives it with the ids of the widgets that it covers so far.
    package func silence(_ order: JSON, by person: String) -> Single<JSON> {
        .deferred { [self] in
            let silence = try Silence(order, by: person, now: context.clock.now())
            let watched = alerts.watchedIDs
            var json = silence.json.object ?? [:]
            json["covers"] = .array(
                watched.filter { id in silence.widgets.contains { Silences.covers($0, id) } }.map(JSON.string))
            return silences.add(silence).map { [json] in .object(json) }
        }
    }

    /// Nil if that widget has no open alert.
    package func acknowledge(widget id: String, by person: String) -> Single<Void>? {
        acknowledge(by: person) { $0.subject.widget == id }
    }

    package func acknowledge(alert id: String, by person: String) -> Single<Void> {
        acknowledge(by: person) { $0.id == id }
            ?? .error(HTTPError(404, "No open alert has the id \(Suggestion.quoted(id)); GET /api/alerts lists them."))
    }

    /// Nil if none is waiting for it.
    package func acknowledgeAll(by person: String) -> Single<Void>? {
        acknowledge(by: person) { $0.state == .raised }
    }

    /// Whoever is answered must find the takeover acknowledged already.
    private func acknowledge(by person: String, where isMeant: @escaping (Alert) -> Bool) -> Single<Void>? {
        alerts.acknowledge(by: person, where: isMeant)?.do(onSuccess: { [takeovers] in takeovers.refresh() })
    }
}
