import VitrineConfig
import VitrineFormats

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
