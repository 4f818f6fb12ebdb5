import VitrineWidgets

extension WidgetModel {
    /// What would take the wall over, if it lasted. A figure that vanishes with the machine it came from has not recovered.
    var trouble: TakeoverAlert.Reason? {
        if state.isStale { return .stale }
        if state.health.level == .critical { return .critical }
        guard state.reading != .none else { return nil }
        return state.verdict?.isBlind ?? (definition.widget.showsFigures || state.failure != nil) ? .missing : nil
    }

    /// What keeps a takeover going: trouble, or having no news of those who caused it.
    func trouble(causedBy culprits: [String]) -> TakeoverAlert.Reason? {
        guard trouble == nil, state.reading != .none else { return trouble }
        let isUnknown =
            state.verdict.map { culprits.contains(where: $0.hasLostSight) } ?? !definition.widget.isWellWhenEmpty
        return isUnknown || state.reading.warning != nil ? .missing : nil
    }

    /// Whether its trouble is only that it is stale or has no value, of which this server may be the cause.
    var lacksOnlyNews: Bool { trouble != nil && state.health.level != .critical }

    /// Whether it might look different but for this server's own trouble.
    var isInDoubt: Bool { lacksOnlyNews ? hasExcuseForAge : mayLackNews(of: state.criticalFindings.map(\.name)) }

    /// How long its present trouble must last. A missing value gets the time that a value takes to go stale, and so
    /// starts no takeover where values never do.
    var takeoverDelay: Duration? {
        let delay = definition.takeover ?? .zero
        return trouble == .missing ? staleAfter.map { $0 + delay } : delay
    }
}

extension WidgetState {
    /// Its critical rows or series, worst first.
    var criticalFindings: [Finding] { verdict?.findings.filter { $0.level == .critical } ?? [] }
}
