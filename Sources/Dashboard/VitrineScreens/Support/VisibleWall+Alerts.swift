import VitrineAlerts
import VitrineBoards
import VitrineFlow

extension VisibleWall {
    /// It names the board that it was raised on, which its widget may since have left.
    package func shows(_ alert: Alert) -> Bool {
        clearance == .everything || shows(widget: alert.subject.widget) && shows(board: alert.boardID)
    }

    /// Without those that only hidden widgets use.
    package func notifiers(of alerting: Alerting, where isWanted: (Outbox.Status) -> Bool = { _ in true })
        -> [Outbox.Status]
    {
        let all = alerting.outbox.statuses.filter(isWanted)
        guard !all.isEmpty, !isWhole else { return all }
        let used = alerting.alerts.notifiers(of: widgets)
        return all.filter { used.contains($0.name) }
    }

    func shows(_ takeover: TakeoverAlert) -> Bool {
        shows(widget: takeover.id) && Route(parsing: takeover.route).map(shows) == true
    }
}
