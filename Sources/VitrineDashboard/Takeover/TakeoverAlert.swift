import VitrineData
import VitrineJSON
import VitrineLoop

/// What a takeover says about one widget.
struct TakeoverAlert: Equatable, Encodable {
    enum Reason: String, Encodable {
        case critical, stale
        /// Well again, but not yet for long enough.
        case recovering
    }

    let id: String
    let title: String
    let reason: Reason
    let value: JSON
    let format: JSON
    let since: Timestamp
    /// Its board.
    let route: String
    let timezone: String?

    init(_ widget: WidgetModel, since: Timestamp) {
        let state = widget.state
        let data = state.content?.data ?? [:]
        (id, title, self.since, timezone) = (widget.id, widget.title(in: state), since, widget.context.timezone)
        reason = state.isStale ? .stale : state.health.level == .critical ? .critical : .recovering
        value = Self.value(in: .object(data))
        format = data["format"] ?? [:]
        route = "/boards/\(widget.context.boardID)"
    }

    var sentence: String {
        "\(title) is \(reason.rawValue)\(value.isNull ? "" : ": \(value.displayText)"), since \(DateText.iso(since))"
    }

    /// Its figure or its text, or else the names of the rows that are critical.
    private static func value(in data: JSON) -> JSON {
        if let figure = data.first(of: "value", "text") {
            return figure.string.map { .string(String($0.prefix(200))) } ?? figure
        }
        let failing = (data.first(of: "checks", "items")?.array ?? []).filter { $0["level"] == "critical" }
        let names = failing.prefix(5).compactMap { $0.first(of: "name", "label")?.string }
        return names.isEmpty ? .null : .string(names.joined(separator: ", ") + (failing.count > 5 ? ", …" : ""))
    }
}
