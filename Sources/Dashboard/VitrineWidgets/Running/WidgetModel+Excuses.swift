import VitrineSources

// Whether this server's own trouble, and not the other side's, is why a widget has heard nothing new.
extension WidgetModel {
    /// A fetch that is this late has been held up, and not just been given its turn.
    private static let usualDelay = Duration.seconds(1)

    /// Whether its being stale, or without a value, may be this server's doing.
    package var hasExcuseForAge: Bool {
        if age.isInAftermath || age.mayHaveMissedPush || age.isYoungerThanJump || isReadingNews { return true }
        guard state.isStale, state.reading.time != nil, !feed.sources.isEmpty else { return areHeldUp(feed.sources) }
        // It would not be stale yet, had each of these been fetched on time.
        return age.overdueSources.allSatisfy { $0.source.isHeldUp(longerThan: $0.time) }
    }

    /// Whether this server may have kept news from it that would change its verdict on those rows, or on all.
    package func mayLackNews(of rows: [String]) -> Bool {
        let named = feed.checks?.sources(of: rows) ?? []
        let sources = named.isEmpty ? feed.sources : named
        if state.isCutOff || areHeldUp(sources) || age.mayHaveMissedPush { return true }
        // A polled source is fetched again at once, but what is sent to us comes when it comes.
        let isPolled = !sources.isEmpty && sources.allSatisfy(\.isPolled)
        return age.isUnheardSinceDisruption && (isReading || !isPolled && age.isInAftermath)
    }

    private func areHeldUp(_ sources: [LiveSource]) -> Bool {
        !sources.isEmpty && sources.allSatisfy { $0.isHeldUp(longerThan: Self.usualDelay) }
    }

    /// Whether a newer value than the one that it shows is waiting for its turn.
    private var isReadingNews: Bool {
        isReading && feed.checks == nil && feed.sources.first?.reading.time != state.reading.time
    }
}
