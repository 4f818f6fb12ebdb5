import VitrineRx

/// The sessions that have lost their stream. Each waits a while for its client, and the oldest ends if there are too
/// many.
final class WaitingRoom {
    static let patience = Duration.seconds(60)

    private struct Ticket {
        let number: Int
        let session: String
        let deadline: Duration
    }

    private let scheduler: any SchedulerType
    private let capacity: Int
    /// Oldest first. A ticket stays after its session has left, and is then void.
    private var tickets: ArraySlice<Ticket> = []
    private var waiting: [String: (ticket: Int, session: Session)] = [:]
    private var ticketCount = 0
    private var timer: (any Disposable)?

    init(scheduler: any SchedulerType, capacity: Int) {
        self.scheduler = scheduler
        self.capacity = capacity
    }

    func admit(_ session: Session) {
        ticketCount += 1
        waiting[session.id] = (ticketCount, session)
        tickets.append(Ticket(number: ticketCount, session: session.id, deadline: scheduler.now + Self.patience))
        // A client that polls fast leaves void tickets faster than they expire.
        if tickets.count > 2 * capacity { tickets = tickets.filter { holder(of: $0) != nil }[...] }
        endOverdueSessions()
    }

    func release(_ session: Session) {
        waiting[session.id] = nil
        guard waiting.isEmpty else { return }
        tickets = []
        timer?.dispose()
        timer = nil
    }

    private func holder(of ticket: Ticket) -> Session? {
        waiting[ticket.session].flatMap { $0.ticket == ticket.number ? $0.session : nil }
    }

    private func endOverdueSessions() {
        while let oldest = tickets.first, oldest.deadline <= scheduler.now || waiting.count > capacity {
            tickets.removeFirst()
            guard let session = holder(of: oldest) else { continue }
            release(session)
            session.tree.end()
        }
        guard timer == nil, let next = tickets.first else { return }
        timer = scheduler.schedule(after: next.deadline - scheduler.now) { [weak self] in
            self?.timer = nil
            self?.endOverdueSessions()
        }
    }
}
