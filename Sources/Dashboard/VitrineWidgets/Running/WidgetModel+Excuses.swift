import VitrineSources
import VitrineSupport

// Whether this server's own trouble, and not the other side's, is why a widget has heard nothing new.
extension WidgetModel {
    /// Whether its being stale, or without a value, may be this server's doing. A check can be asked about by itself.
    package func hasExcuseForAge(of row: String?) -> Bool {
        guard !state.isCutOff, !isReadingNews else { return true }
        if let row, let source = feed.checks?.sources(of: [row]).first {
            guard source.reading.time != nil else { return age.excuses(source, lifetime: nil) }
            // One that has been heard of again is stale only until its value is shown.
            guard let lifetime = feed.checks?.lifetime(ofRow: row), lifetime.end <= clock.now() else { return true }
            return age.excuses(source, lifetime: lifetime)
        }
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

    /// When the value behind that row, or behind the whole widget, was sampled.
    package func sampleTime(of row: String?) -> Timestamp? { source(of: row)?.reading.time }

    /// The same, if that value is from before this run and its source has yet to give another.
    package func restoredTime(of row: String?) -> Timestamp? {
        source(of: row).flatMap { $0.isRestored ? $0.reading.time : nil }
    }

    /// Whether each of its rows is a source of its own.
    package var hasChecks: Bool { feed.checks != nil }

    package func lacksCheck(named row: String) -> Bool { feed.checks?.sources(of: [row]).isEmpty == true }

    private func source(of row: String?) -> LiveSource? {
        guard let checks = feed.checks else { return feed.sources.first }
        return row.flatMap { checks.sources(of: [$0]).first }
    }

    /// Whether a newer value than the one that it shows is waiting for its turn.
    private var isReadingNews: Bool {
        isReading && feed.checks == nil && feed.sources.first?.reading.time != state.reading.time
    }
}
