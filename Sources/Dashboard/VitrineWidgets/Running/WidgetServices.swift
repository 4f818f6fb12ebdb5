import VitrineActions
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
