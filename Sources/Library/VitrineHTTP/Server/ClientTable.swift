import VitrineRx

/// A server's open connections. One sweep a second finds those that have waited too long, so none needs a timer.
/// It visits only those that are waiting, which a healthy stream is not: 5,000 of those would hold the loop for 5 ms.
final class ClientTable {
    private struct Entry {
        let client: any Client
        let wait: Wait
        let since: Duration
    }

    private static let sweepInterval = Duration.seconds(1)

    var allowance = RequestAllowance()
    var date = CurrentDate()

    private let scheduler: any SchedulerType
    private var clients: [ObjectIdentifier: any Client] = [:]
    private var waiting: [ObjectIdentifier: Entry] = [:]
    private var nextSweep: Disposable?

    init(scheduler: any SchedulerType) {
        self.scheduler = scheduler
    }

    var count: Int { clients.count }

    /// Puts `client` in charge of its socket, in place of any other.
    func install(_ client: any Client) {
        let key = ObjectIdentifier(client.socket)
        (clients[key], waiting[key]) = (client, nil)
        client.socket.delegate = client
        client.socket.isReading = true
        noteWait(of: client)
    }

    /// For a client that had no wait, and may have one now.
    func noteWait(of client: any Client) {
        let key = ObjectIdentifier(client.socket)
        guard let wait = client.wait, waiting[key] == nil, clients[key] === client else { return }
        waiting[key] = Entry(client: client, wait: wait, since: scheduler.now)
        if nextSweep == nil { scheduleSweep() }
    }

    func remove(_ client: any Client) {
        let key = ObjectIdentifier(client.socket)
        (clients[key], waiting[key]) = (nil, nil)
        guard clients.isEmpty else { return }
        nextSweep?.dispose()
        nextSweep = nil
    }

    func closeAll() {
        for client in clients.values { client.socket.hangUp() }
    }

    private func scheduleSweep() {
        nextSweep = scheduler.schedule(after: Self.sweepInterval) { [weak self] in self?.sweep() }
    }

    private func sweep() {
        let now = scheduler.now
        waiting = waiting.compactMapValues { entry in
            entry.client.wait.map { $0 == entry.wait ? entry : Entry(client: entry.client, wait: $0, since: now) }
        }
        if waiting.isEmpty { nextSweep = nil } else { scheduleSweep() }
        for entry in waiting.values where now - entry.since >= entry.wait.limit { entry.client.giveUp() }
    }
}
