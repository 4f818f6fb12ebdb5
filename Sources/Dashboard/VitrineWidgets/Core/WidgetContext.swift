import VitrineConfig
import VitrineLoop
import VitrineRx
import VitrineStore
import VitrineSupport

/// What running widgets use.
package struct WidgetServices {
    package let clock: Clock
    package let workers: any Offloading
    package let history: History
    /// Whether this node is out of touch with its cluster. It replays.
    package let isCutOff: Observable<Bool>

    package init(clock: Clock, workers: any Offloading, history: History, isCutOff: Observable<Bool>) {
        (self.clock, self.workers, self.history, self.isCutOff) = (clock, workers, history, isCutOff)
    }
}

/// What a widget needs besides its own definition.
package struct WidgetContext {
    package let boardID: String
    package let timezone: String?
    package let redactor: Redactor
    package let services: WidgetServices

    package init(boardID: String, timezone: String?, redactor: Redactor, services: WidgetServices) {
        (self.boardID, self.timezone, self.redactor, self.services) = (boardID, timezone, redactor, services)
    }
}
