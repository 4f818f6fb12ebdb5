import VitrineSources
import VitrineSupport

// Whether this server's own trouble, and not the other side's, is why a widget has heard nothing new.
extension WidgetModel {
    /// How long news is awaited after a disruption, where nothing says how often it comes.
    private static let usualPatience = Duration.seconds(15)
    /// A fetch that is this late has been held up, and not just been given its turn.
    private static let usualDelay = Duration.seconds(1)

    /// Whether its being stale, or without a value, may be this server's doing.
    package var hasExcuseForAge: Bool {
        guard !disruptions.linger(for: patience), !mayHaveMissedPush, !isAgedByJump, !isReadingNews else { return true }
        guard !feed.sources.isEmpty else { return false }
        guard state.isStale, state.reading.time != nil else { return areHeldUp(feed.sources) }
        let now = clock.now()
        // It would not be stale yet, had each of these been fetched on time.
        return deadlines.allSatisfy {
            $0.staleAt > now || $0.source.isHeldUp(longerThan: .milliseconds(now - $0.staleAt))
        }
    }

    /// Whether this server may have kept news from it that would change its verdict on those rows, or on all.
    package func mayLackNews(of rows: [String]) -> Bool {
        guard !disruptions.isCutOff.value else { return true }
        let named = feed.checks?.sources(of: rows) ?? []
        let sources = named.isEmpty ? feed.sources : named
        let isUnheard = heardAt.map { $0 < disruptions.lastEnd } ?? true
        if isUnheard, isReading { return true }
        if !sources.isEmpty, areHeldUp(sources) { return true }
        // A polled source is fetched again at once, but what is sent to us comes when it comes.
        guard isPushed || !sources.allSatisfy(\.isPolled) else { return false }
        return isUnheard && disruptions.linger(for: patience) || mayHaveMissedPush
    }

    private var disruptions: Disruptions { context.services.disruptions }
    private var patience: Duration { min(staleAfter ?? Self.usualPatience, Disruptions.longestAftermath) }

    private func areHeldUp(_ sources: [LiveSource]) -> Bool {
        sources.allSatisfy { $0.isHeldUp(longerThan: Self.usualDelay) }
    }

    private var mayHaveMissedPush: Bool { missedPushAt.map { clock.scheduler.now < $0 + patience } ?? false }

    /// Whether it is old only by a wall clock that has jumped since it came.
    private var isAgedByJump: Bool {
        guard let jump = disruptions.lastJump, let staleAfter, arrival.time != nil else { return false }
        return jump >= arrival.seenAt && clock.scheduler.now < arrival.seenAt + staleAfter
    }

    /// Whether a newer value than the one that it shows is waiting for its turn.
    private var isReadingNews: Bool {
        isReading && feed.checks == nil && feed.sources.first?.reading.time != state.reading.time
    }
}
