import VitrineSources
import VitrineSupport

/// Knows when a widget's value goes stale, and what this server may have done to keep a newer one from it.
package final class WidgetAge {
    /// How long news is awaited after a disruption, where nothing says how often it comes.
    private static let usualPatience = Duration.seconds(15)

    /// When the widget got the reading that it shows, in the scheduler's time.
    private(set) var heardAt: Duration?
    private let feed: WidgetFeed
    private let limit: Duration?
    private let clock: Clock
    private let disruptions: Disruptions
    private var arrival = Arrival()
    /// When a push may have been lost, if none has come since.
    private var missedPushAt: Duration?

    /// `limit` is the widget's `stale-after`.
    init(feed: WidgetFeed, limit: Duration?, services: WidgetServices) {
        (self.feed, self.limit, clock, disruptions) = (feed, limit, services.clock, services.disruptions)
    }

    var staleAfter: Duration? { limit ?? feed.staleAfter }

    /// Call it as a reading arrives, and its result once that is shown.
    func noteReading() -> () -> Void {
        missedPushAt = nil
        return { [now = clock.scheduler.now] in self.heardAt = now }
    }

    package func noteMissedPush() { missedPushAt = clock.scheduler.now }

    /// By the wall clock as it is set now. Call it for each new state.
    func staleAt(of state: WidgetState, isReading: Bool) -> Timestamp? {
        let sampled = state.updatedAt ?? state.reading.time
        guard !state.reading.isSample, sampled != nil || limit != nil && !isReading else { return nil }
        if let checks = feed.checks {
            // The rows on the wall age too, while newer ones wait their turn.
            let shown = isReading ? state.presentation?.validUntil : nil
            return sampled == nil ? nil : (checks.lifetimes.map(\.lifetime.end) + [shown]).compactMap { $0 }.min()
        }
        guard staleAfter != nil else { return nil }
        let isFirst = arrival.time == nil
        arrival.note(sampled ?? feed.awaitedSince?(), by: clock)
        // One that is stale from the start may have been pushed to while the server was down.
        if isFirst, feed.sources.isEmpty, lifetime.map({ $0.end <= clock.now() }) == true { noteMissedPush() }
        return lifetime?.end
    }

    var staleSources: [(source: LiveSource, lifetime: Lifetime)] {
        let all = feed.checks?.lifetimes ?? feed.sources.compactMap { source in lifetime.map { (source, $0) } }
        return all.filter { [now = clock.now()] in $0.lifetime.end <= now }
    }

    /// Whether a push may be missing, or the last one only look old, through this server's trouble.
    var excusesJob: Bool { isInAftermath || mayHaveMissedPush || lifetime.map(isEndedByJump) == true }

    /// The same for a source, with the lifetime of its value if it has one.
    func excuses(_ source: LiveSource, lifetime: Lifetime?) -> Bool {
        // Would it be stale yet, had it been fetched on time?
        let overdue = lifetime.map { Duration.milliseconds(clock.now() - $0.end) }
        if source.isHeldUp(longerThan: overdue ?? LiveSource.usualDelay) { return true }
        guard !source.keepsFailing else { return false }
        return isInAftermath || source.isSilentSinceOpening(lessThan: patience) || lifetime.map(isEndedByJump) == true
    }

    /// Whether trouble has been over for less time than a value takes to go stale.
    var isInAftermath: Bool { disruptions.linger(for: patience) }

    var isUnheardSinceDisruption: Bool { heardAt.map { $0 < disruptions.lastEnd } ?? true }

    var mayHaveMissedPush: Bool {
        let refusal = disruptions.lastRefusal.flatMap { feed.sources.isEmpty && $0 > heardAt ?? .zero ? $0 : nil }
        return [missedPushAt, refusal].contains { $0.map { clock.scheduler.now < $0 + patience } == true }
    }

    private var lifetime: Lifetime? { Lifetime(of: arrival, lasting: staleAfter, by: clock) }
    private var patience: Duration { min(staleAfter ?? Self.usualPatience, Disruptions.longestAftermath) }

    private func isEndedByJump(_ lifetime: Lifetime) -> Bool {
        lifetime.arrival.mayBeYounger(than: lifetime.length, despite: disruptions.lastJump, by: clock)
    }
}
