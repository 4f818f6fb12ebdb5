import VitrineConfig

/// What a widget needs besides its own definition.
struct WidgetContext {
    let boardID: String
    let timezone: String?
    let redactor: Redactor
    let services: DashboardServices
}
