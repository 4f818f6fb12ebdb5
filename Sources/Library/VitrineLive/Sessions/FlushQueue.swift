import VitrineRx

/// Gathers the sessions that have news, so that each gets one write however much has changed by its turn.
///
/// A large audience is served a batch at a time, and the loop reads its sockets in between. If a new crowd has gathered
/// by the end of such a round, news is coming faster than it can be sent, and only then does the queue rest.
final class FlushQueue {
    enum Priority: Comparable {
        case ordinary
        /// Ahead of the round, and during a rest.
        case urgent
    }

    static let batchSize = 32
    static let restLength = Duration.milliseconds(25)

    private let scheduler: any SchedulerType
    private let later: (@escaping () -> Void) -> Void
    private var urgent: [Session] = []
    private var round: ArraySlice<Session> = []
    private var nextRound: [Session] = []
    private var rest: (any Disposable)?
    private var isTurnDue = false

    /// `later` runs its argument once the current callbacks have returned.
    init(scheduler: any SchedulerType, later: @escaping (@escaping () -> Void) -> Void) {
        self.scheduler = scheduler
        self.later = later
    }

    func add(_ session: Session, as priority: Priority) {
        if priority == .urgent { urgent.append(session) } else { nextRound.append(session) }
        requestTurn()
    }

    /// Serves everyone now.
    func flush() {
        let sessions = urgent + round + nextRound
        rest?.dispose()
        (urgent, round, nextRound, rest) = ([], [], [], nil)
        serve(sessions[...])
    }

    private func requestTurn() {
        guard !isTurnDue, !urgent.isEmpty || !round.isEmpty || (rest == nil && !nextRound.isEmpty) else { return }
        isTurnDue = true
        later { [weak self] in self?.takeTurn() }
    }

    private func takeTurn() {
        isTurnDue = false
        let first = urgent
        urgent = []
        serve(first[...])
        if rest == nil { serveBatch() }
        requestTurn()
    }

    /// Gathering first lets the processor fetch several sessions at once, which a system call after each would prevent.
    private func serve(_ sessions: ArraySlice<Session>) {
        for news in sessions.compactMap({ $0.takeNews() }) { news.stream.write(news.batch) }
    }

    private func serveBatch() {
        if round.isEmpty { (round, nextRound) = (nextRound[...], []) }
        let batch = round.prefix(Self.batchSize)
        // An empty slice would hold on to the whole round.
        round = round.count > Self.batchSize ? round.dropFirst(Self.batchSize) : []
        serve(batch)
        guard round.isEmpty, nextRound.count >= Self.batchSize else { return }
        rest = scheduler.schedule(after: Self.restLength) { [weak self] in
            self?.rest = nil
            self?.requestTurn()
        }
    }
}
