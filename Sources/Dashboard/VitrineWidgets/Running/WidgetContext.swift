import VitrineActions
import VitrineConfig
import VitrineFormats
import VitrineLoop
import VitrineSources
import VitrineStore
import VitrineSupport

/// What running widgets use.
package struct WidgetServices {
    package let clock: Clock
    /// Where readings are turned into content. The sources parse them in the same lane.
    let readings: WorkLane
    package let viewers: ViewerLane
    package let history: History
    let outages: Outages
    package let events: PushedEvents
    package let actions: Actions
    package let disruptions: Disruptions
    /// The server's own.
    package let zone: Zone

    package init(
        clock: Clock, readings: WorkLane, viewers: WorkLane, history: History, outages: Outages, events: PushedEvents,
        actions: Actions, disruptions: Disruptions, zone: Zone = .utc
    ) {
        (self.clock, self.readings, self.viewers) = (clock, readings, ViewerLane(viewers))
        (self.outages, self.actions) = (outages, actions)
        (self.history, self.events, self.disruptions, self.zone) = (history, events, disruptions, zone)
    }
}

/// What a widget needs besides its own definition.
package struct WidgetContext {
    package var boardID: String
    /// The wall's, if the file names one.
    package let timezone: String?
    /// The zone of times that are written without one.
    package let zone: Zone
    /// Nil on a board where there is nothing to choose.
    package var copy: WidgetCopy?
    package let redactor: Redactor
    package let services: WidgetServices

    package init(
        boardID: String, timezone: String?, locale: WallLocale? = nil, redactor: Redactor, services: WidgetServices
    ) {
        (self.boardID, self.timezone, self.redactor, self.services) = (boardID, timezone, redactor, services)
        zone = (timezone.flatMap(Zone.init(named:)) ?? services.zone).withWeeks(of: locale)
    }
}
