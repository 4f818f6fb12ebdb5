import VitrineSources

// Whether this server's own trouble, and not the other side's, is why a widget has heard nothing new.
extension WidgetModel {
    /// Whether its being stale, or without a value, may be this server's doing.
    package var hasExcuseForAge: Bool {
        guard !state.isCutOff, !isReadingNews else { return true }
        guard !feed.sources.isEmpty else { return age.excusesJob }
        guard state.isStale, state.reading.time != nil else {
            return feed.sources.allSatisfy { age.excuses($0, lifetime: nil) }
        }
        return age.staleSources.allSatisfy(age.excuses)
    }

    /// Whether this server may have kept news from it that would change its verdict on those rows, or on all.
    package func mayLackNews(of rows: [String]) -> Bool {
        let named = feed.checks?.sources(of: rows) ?? []
        let sources = named.isEmpty ? feed.sources : named
        let areHeldUp = !sources.isEmpty && sources.allSatisfy { $0.isHeldUp(longerThan: LiveSource.usualDelay) }
        if state.isCutOff || areHeldUp || age.mayHaveMissedPush { return true }
        // A polled source is fetched again at once, but what is sent to us comes when it comes.
        let isPolled = !sources.isEmpty && sources.allSatisfy(\.isPolled)
        return !isPolled && age.isUnheardSinceDisruption && age.isInAftermath
    }

    /// Whether a reading is waiting its turn, while the one that it shows came before that time of the scheduler's.
    package func isBehind(_ time: Duration) -> Bool { isReading && age.heardAt.map { $0 < time } ?? true }

    /// Whether a newer value than the one that it shows is waiting for its turn.
    private var isReadingNews: Bool {
        isReading && feed.checks == nil && feed.sources.first?.reading.time != state.reading.time
    }
}
