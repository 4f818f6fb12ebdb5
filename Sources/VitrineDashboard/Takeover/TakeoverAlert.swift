import VitrineData
import VitrineJSON
import VitrineLoop

/// What a takeover says about one widget.
struct TakeoverAlert: Equatable, Encodable {
    enum Reason: String, Encodable {
        case critical, stale
        /// Its source gives no figure, or has never answered.
        case missing
        /// Well again, but not yet for long enough.
        case recovering
    }

    let id: String
    let title: String
    let reason: Reason
    let value: JSON
    let format: JSON
    /// The cause, if one is known.
    let detail: String?
    let since: Timestamp
    /// Its board.
    let route: String
    let timezone: String?

    init(_ widget: WidgetModel, since: Timestamp) {
        let state = widget.state
        let data = state.content?.data ?? [:]
        (id, title, self.since, timezone) = (widget.id, widget.title(in: state), since, widget.context.timezone)
        reason = widget.trouble ?? .recovering
        value = Self.value(in: state)
        detail = state.health.error ?? state.criticalRows.first?.detail
        format = data["format"] ?? [:]
        route = "/boards/\(widget.context.boardID)"
    }

    var sentence: String {
        "\(title) is \(reason.rawValue)\(value.isNull ? "" : ": \(value.displayText)"), since \(DateText.iso(since))"
    }

    /// Its figure or its text, or else the names of the rows that are critical.
    private static func value(in state: WidgetState) -> JSON {
        if let figure = JSON.object(state.content?.data ?? [:]).first(of: "value", "text") {
            return figure.string.map { .string(String($0.prefix(200))) } ?? figure
        }
        let failing = state.criticalRows
        let names = failing.prefix(5).map(\.name)
        return names.isEmpty ? .null : .string(names.joined(separator: ", ") + (failing.count > 5 ? ", …" : ""))
    }
}
