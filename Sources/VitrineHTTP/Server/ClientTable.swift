import VitrineLoop
import VitrineRx

/// A server's open connections. One sweep a second finds those that have waited too long, so none needs a timer.
final class ClientTable {
    private struct Entry {
        let client: any Client
        var wait: Wait?
        var since = Duration.zero
    }

    private static let sweepInterval = Duration.seconds(1)

    var allowance = RequestAllowance()

    private let scheduler: any SchedulerType
    private var entries: [ObjectIdentifier: Entry] = [:]
    private var nextSweep: Disposable?

    init(scheduler: any SchedulerType) {
        self.scheduler = scheduler
    }

    var count: Int { entries.count }

    /// Puts `client` in charge of its socket, in place of any other.
    func install(_ client: any Client) {
        entries[ObjectIdentifier(client.socket)] = Entry(client: client, wait: client.wait, since: scheduler.now)
        client.socket.delegate = client
        client.socket.isReading = true
        if nextSweep == nil { scheduleSweep() }
    }

    func remove(_ client: any Client) {
        entries[ObjectIdentifier(client.socket)] = nil
        guard entries.isEmpty else { return }
        nextSweep?.dispose()
        nextSweep = nil
    }

    func closeAll() {
        for entry in entries.values { entry.client.socket.hangUp() }
    }

    private func scheduleSweep() {
        nextSweep = scheduler.schedule(after: Self.sweepInterval) { [weak self] in self?.sweep() }
    }

    private func sweep() {
        scheduleSweep()
        let now = scheduler.now
        var overdue: [any Client] = []
        var index = entries.startIndex
        while index != entries.endIndex {
            let entry = entries.values[index]
            let wait = entry.client.wait
            if wait != entry.wait {
                entries.values[index] = Entry(client: entry.client, wait: wait, since: now)
            } else if let wait, now - entry.since >= wait.limit {
                overdue.append(entry.client)
            }
            entries.formIndex(after: &index)
        }
        for client in overdue { client.giveUp() }
    }
}
