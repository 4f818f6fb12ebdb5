import VitrineConfig
import VitrineFormats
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

    /// The server's own.
    package let zone: Zone

    package init(clock: Clock, workers: any Offloading, history: History, isCutOff: Observable<Bool>, zone: Zone = .utc)
    {
        self.zone = zone
        (self.clock, self.workers, self.history, self.isCutOff) = (clock, workers, history, isCutOff)
    }
}

/// What a widget needs besides its own definition.
package struct WidgetContext {
    package var boardID: String
    /// The wall's, if the file names one.
    package let timezone: String?
    /// The zone of times that are written without one.
    let zone: Zone
    package let redactor: Redactor
    package let services: WidgetServices

    package init(boardID: String, timezone: String?, redactor: Redactor, services: WidgetServices) {
        (self.boardID, self.timezone, self.redactor, self.services) = (boardID, timezone, redactor, services)
        zone = timezone.flatMap(Zone.init(named:)) ?? services.zone
    }
}
