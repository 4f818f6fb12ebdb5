import VitrineFormats
import VitrineJSON
import VitrineSupport
import VitrineWidgets

/// What a takeover says about one widget.
package struct TakeoverAlert: Equatable, Encodable {
    package enum Reason: String, Encodable {
        case critical, stale
        /// Its source gives no figure, or has never answered.
        case missing
        /// Well again, but not yet for long enough.
        case recovering
    }

    package let id: String
    package let title: String
    package let reason: Reason
    package let value: JSON
    let format: JSON
    /// The cause, if one is known.
    package let detail: String?
    package let since: Timestamp
    /// Its board.
    package let route: String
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

    package var sentence: String {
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
