import VitrineBoards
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
    /// Those whose kiosks it covers. Nil for all.
    private var playlists: [String]?

    private enum CodingKeys: CodingKey { case id, title, reason, value, format, detail, since, route, timezone }

    init(_ widget: WidgetModel, since: Timestamp, culprits: [String]) {
        let state = widget.state
        let verdict = state.verdict ?? Verdict()
        let critical = verdict.findings.filter { $0.level == .critical }
        (id, title, self.since, timezone) = (widget.id, widget.title(in: state), since, widget.context.timezone)
        let isLost = widget.hasPartialView || culprits.contains(where: verdict.hasLostSight)
        reason = widget.trouble.flatMap { Reason(rawValue: $0.rawValue) } ?? (isLost ? .missing : .recovering)
        if case .playlists(let names)? = widget.definition.alerts?.takeover { playlists = names.map(\.value) }
        format = verdict.format.json
        route = Destination.board(widget.context.boardID).route.description

        let lost = reason == .missing ? Self.list(culprits.filter(verdict.hasLostSight)) : nil
        let names = Self.list(critical.map(\.name))
        // Its figure or its text, or else the names of its rows. Another series' figure would look like the culprit's.
        let figure = verdict.figure.string.map { JSON.string(String($0.prefix(200))) } ?? verdict.figure
        value = lost != nil || figure.isNull ? JSON(lost ?? names) : figure
        detail = state.health.error ?? critical.first?.detail ?? (figure.isNull || !verdict.isOfSeveral ? nil : names)
    }

    package func covers(_ playlist: String) -> Bool { playlists?.contains(playlist) ?? true }

    package var sentence: String {
        "\(title) is \(reason.rawValue)\(value.isNull ? "" : ": \(value.displayText)"), since \(DateText.iso(since))"
    }

    private static func list(_ names: [String]) -> String? {
        names.isEmpty ? nil : names.prefix(5).joined(separator: ", ") + (names.count > 5 ? ", …" : "")
    }
}
