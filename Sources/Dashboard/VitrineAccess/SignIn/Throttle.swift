import VitrineLoop
import VitrineRx

/// Slows guessing down: after a few free attempts under one key, each further one doubles the wait before the next.
package final class Throttle {
    private struct Tally {
        var attempts = 0
        var latest = Duration.zero
    }

    /// After this much quiet, a key starts afresh.
    private static let memory = Duration.seconds(900)
    private static let capacity = 10_000

    private let freeAttempts: Int
    private let longestWait: Duration
    private let scheduler: any SchedulerType
    private var tallies: [String: Tally] = [:]

    package init(freeAttempts: Int, longestWait: Duration, scheduler: any SchedulerType) {
        self.freeAttempts = freeAttempts
        self.longestWait = longestWait
        self.scheduler = scheduler
    }

    /// The key for a client's address. One IPv6 subscriber has a whole /64 to choose from.
    package static func key(forAddress address: String) -> String {
        IPAddress(address).map { "\($0.bytes.prefix(8))" } ?? address
    }

    /// How long the key has yet to wait.
    package func wait(for key: String) -> Duration {
        guard let tally = tally(for: key), tally.attempts >= freeAttempts else { return .zero }
        let pause = min(.seconds(1 << min(tally.attempts - freeAttempts, 16)), longestWait)
        return max(tally.latest + pause - scheduler.now, .zero)
    }

    /// Counts an attempt as it begins, so that making many at once gains nothing.
    package func count(_ key: String) {
        tallies[key] = Tally(attempts: (tally(for: key)?.attempts ?? 0) + 1, latest: scheduler.now)
        guard tallies.count > Self.capacity else { return }
        // Keeping the worst offenders means that a flood of new keys cannot wash an old one out.
        let kept = tallies.filter { tally(for: $0.key) != nil }.sorted { $0.value.attempts > $1.value.attempts }
        tallies = Dictionary(kept.prefix(Self.capacity / 2).map { ($0.key, $0.value) }, uniquingKeysWith: { $1 })
    }

    /// Takes back one attempt that turned out right. The wrong ones stand, or any account could launder guesses.
    package func forgive(_ key: String) {
        tallies[key]?.attempts -= 1
        if tallies[key]?.attempts == 0 { tallies[key] = nil }
    }

    private func tally(for key: String) -> Tally? {
        tallies[key].flatMap { scheduler.now - $0.latest < Self.memory ? $0 : nil }
    }
}
