/// Gathers the sessions that have news, so that each gets one write however much changed in one turn of the loop.
final class FlushQueue {
    private let later: (@escaping () -> Void) -> Void
    private var waiting: [Session] = []

    /// `later` runs its argument once the current callbacks have returned.
    init(later: @escaping (@escaping () -> Void) -> Void) {
        self.later = later
    }

    func add(_ session: Session) {
        if waiting.isEmpty { later { [weak self] in self?.flush() } }
        waiting.append(session)
    }

    func flush() {
        let sessions = waiting
        waiting = []
        for session in sessions { session.flush() }
    }
}
