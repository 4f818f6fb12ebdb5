import VitrineSources
import VitrineSupport

/// Knows when a widget's value goes stale, and what this server may have done to keep a newer one from it.
package final class WidgetAge {
    /// How long news is awaited after a disruption, where nothing says how often it comes.
    private static let usualPatience = Duration.seconds(15)

    private let feed: WidgetFeed
    private let limit: Duration?
    private let clock: Clock
    private let disruptions: Disruptions
    private var arrival = Arrival()
    /// When the widget got the reading that it shows, in the scheduler's time.
    private var heardAt: Duration?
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
            return sampled == nil ? nil : (checks.deadlines.map(\.staleAt) + [shown]).compactMap { $0 }.min()
        }
        guard staleAfter != nil else { return nil }
        let isFirst = arrival.time == nil
        arrival.note(sampled ?? feed.awaitedSince?(), by: clock)
        // One that is stale from the start may have been pushed to while the server was down.
        if isFirst, feed.sources.isEmpty, deadline.map({ $0 <= clock.now() }) == true { noteMissedPush() }
        return deadline
    }

    /// The sources whose values are stale, and for how long they have been.
    var overdueSources: [(source: LiveSource, time: Duration)] {
        let deadlines = feed.checks?.deadlines ?? feed.sources.compactMap { source in deadline.map { (source, $0) } }
        let now = clock.now()
        return deadlines.filter { $0.staleAt <= now }.map { ($0.source, .milliseconds(now - $0.staleAt)) }
    }

    /// Whether trouble has been over for less time than a value takes to go stale.
    var isInAftermath: Bool { disruptions.linger(for: patience) }

    var isUnheardSinceDisruption: Bool { heardAt.map { $0 < disruptions.lastEnd } ?? true }

    var mayHaveMissedPush: Bool { missedPushAt.map { clock.scheduler.now < $0 + patience } ?? false }

    /// Whether its value can be old only by a wall clock that has jumped since it came.
    var isYoungerThanJump: Bool {
        guard let jump = disruptions.lastJump, let staleAfter, arrival.time != nil else { return false }
        return jump >= arrival.seenAt && clock.scheduler.now < arrival.seenAt + staleAfter
    }

    private var deadline: Timestamp? {
        staleAfter.flatMap { age in arrival.time(by: clock).map { $0 + age.milliseconds } }
    }
    private var patience: Duration { min(staleAfter ?? Self.usualPatience, Disruptions.longestAftermath) }
}
