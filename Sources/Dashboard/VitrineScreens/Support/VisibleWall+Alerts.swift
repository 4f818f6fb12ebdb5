import VitrineAlerts
import VitrineBoards
import VitrineFlow

extension VisibleWall {
    /// It names the board that it was raised on, which its widget may since have left.
    package func shows(_ alert: Alert) -> Bool {
        clearance == .everything || shows(widget: alert.subject.widget) && shows(board: alert.boardID)
    }

    func shows(_ takeover: TakeoverAlert) -> Bool {
        shows(widget: takeover.id) && Route(parsing: takeover.route).map(shows) == true
    }
}
