import VitrineJSON
import VitrineWidgets

extension WidgetModel {
    /// What would take the wall over, if it lasted. A figure that vanishes with the machine it came from has not recovered.
    package var trouble: TakeoverAlert.Reason? {
        if state.isStale { return .stale }
        if state.health.level == .critical { return .critical }
        guard !isPushed, state.reading != .none else { return nil }
        // An empty list may well be good news.
        let showsFigures = definition.widget.showsFigures
        let isMissing =
            state.content.map { showsFigures && $0.level == .unknown } ?? (showsFigures || state.health.error != nil)
        return isMissing ? .missing : nil
    }

    /// How long its present trouble must last. A missing value gets the time that a value takes to go stale, and so
    /// starts no takeover where values never do.
    var takeoverDelay: Duration? {
        let delay = definition.takeover ?? .zero
        return trouble == .missing ? staleAfter.map { $0 + delay } : delay
    }
}

extension WidgetState {
    /// Those of a status or a list.
    var criticalRows: [(name: String, detail: String?)] {
        let rows = JSON.object(content?.data ?? [:]).first(of: "checks", "items")?.array ?? []
        return rows.filter { $0["level"] == "critical" }
            .map { ($0.first(of: "name", "label")?.string ?? "", $0["detail"]?.string) }
    }
}
