import VitrineAlerts
import VitrineBoards
import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineSupport

/// What the Alerts tab shows, computed once for all who see the same boards.
struct AlertListViewModel: ViewModel {
    struct Input {
        let isVisible: Driver<Bool>
    }

    struct Output {
        let open: Driver<[JSON]>
        /// How many more are open.
        let more: Driver<Int>
        let past: Driver<[JSON]>
        let failingNotifiers: Driver<[JSON]>
        let timezone: Driver<String?>
    }

    private static let mostShown = (open: 200, past: 100)

    let alerting: Alerting
    let wall: VisibleWall

    func transform(input: Input) -> Output {
        let values = wall.changes.filter { $0.definition.alerts != nil }.map { _ in }
        let news = Observable.merge(
            alerting.journal.changes.map { _ in }, alerting.silences.changes, alerting.outbox.changes, values,
            wall.membershipChanges, wall.services.actions.changes)
        // A board that has been hidden does not wait its turn.
        let updates = input.isVisible.whileTrue {
            .merge(
                news.throttle(.milliseconds(250), scheduler: wall.services.clock.scheduler),
                wall.outlines.skip(1).map { _ in })
        }
        // What nobody has seen to comes first.
        let open = updates.map {
            let all = alerting.alerts.open.filter { wall.shows($0.alert) }
            return all.filter(\.alert.needsAttention) + all.filter { !$0.alert.needsAttention }
        }
        return Output(
            open: open.map { $0.prefix(Self.mostShown.open).map(row) }.distinctUntilChanged(),
            more: open.map { max($0.count - Self.mostShown.open, 0) }.distinctUntilChanged(),
            past: updates.map {
                alerting.journal.ledger.ended(since: .min, limit: Self.mostShown.past, where: wall.shows)
            }
            .distinctUntilChanged().map { $0.map { .object($0.onPage) } },
            failingNotifiers: updates.map {
                wall.notifiers(of: alerting) { $0.failure != nil }.compactMap { $0.onPage(withCause: wall.isWhole) }
            }
            .distinctUntilChanged(),
            timezone: updates.map { wall.timezone }.distinctUntilChanged())
    }

    private func row(for open: Alerts.Open) -> JSON {
        var json = open.alert.onPage
        (json["isRecovering"], json["isGone"]) = (.bool(open.isRecovering), .bool(open.isGone))
        json["silenceReason"] = JSON(open.silenceReason)
        if let widget = wall.widget(open.alert.subject.widget), !widget.definition.actions.isEmpty {
            let hasRow = open.alert.subject.row != nil && !open.isGone
            json["actions"] = .array(
                widget.definition.actions.filter { hasRow || $0.fields.isEmpty }.compactMap(widget.report(on:)))
        }
        return .object(json)
    }
}

extension Alert {
    /// Its `url` is a route.
    fileprivate var onPage: JSONObject {
        var json = json(baseURL: "")
        (json["summary"], json["cause"]) = (.string(summary), .string(cause))
        return json
    }
}

extension Outbox.Status {
    /// The cause and the count may be about any alert.
    fileprivate func onPage(withCause: Bool) -> JSON? {
        failure.map {
            [
                "name": .string(name), "error": .string(withCause ? $0 : "An admin can see why."),
                "waiting": .integer(withCause ? waiting : 0),
            ]
        }
    }
}

extension Scene {
    static func alertList(of alerting: Alerting, on wall: VisibleWall) -> Scene {
        let scene = Scene(kind: "alertList", id: "alerts", route: Destination.alerts.route)
        let output = AlertListViewModel(alerting: alerting, wall: wall).transform(
            input: .init(isVisible: scene.isVisible))
        scene.output("title", constant: "Alerts")
        scene.output("timezone", output.timezone)
        scene.output("open", output.open)
        scene.output("more", output.more)
        scene.output("past", output.past)
        scene.output("failingNotifiers", output.failingNotifiers)
        return scene
    }
}
