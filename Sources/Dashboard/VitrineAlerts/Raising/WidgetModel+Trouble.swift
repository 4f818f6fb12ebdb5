import VitrineWidgets

extension WidgetModel {
    /// What is gravely wrong with it as a whole. A figure that vanishes with the machine it came from has not recovered.
    var trouble: Alert.Reason? {
        if state.isStale { return .stale }
        if state.health.level == .critical { return .critical }
        guard state.reading != .none else { return nil }
        return state.verdict?.isBlind ?? (definition.widget.showsFigures || state.failure != nil) ? .missing : nil
    }

    /// Whether its value leaves out something that could be wrong.
    var hasPartialView: Bool {
        guard state.reading != .none else { return false }
        return state.verdict == nil && !definition.widget.isWellWhenEmpty || state.reading.warning != nil
    }

    /// Whether its state says anything about the world. A source that has yet to answer after a restart has not
    /// recovered, a node without Redis may be behind, and a sample is invented.
    var hasNews: Bool {
        guard !state.isCutOff, !state.reading.isSample || hasChecks else { return false }
        return state.reading != .none || state.isStale || isPushed && !isReading
    }
}
