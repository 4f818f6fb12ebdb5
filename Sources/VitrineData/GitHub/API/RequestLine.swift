import VitrineRx

/// Runs requests one after another, since GitHub punishes those that come at once.
///
/// A request leaves the line when it is disposed. One that hangs carries on, but stops holding up the rest.
final class RequestLine {
    private static let longestTurn = Duration.seconds(2)

    private let scheduler: any SchedulerType
    private var waiting: [(ticket: Int, start: () -> Void)] = []
    private var current: Int?
    private var ticketCount = 0
    private var isAdvancing = false

    init(scheduler: any SchedulerType) { self.scheduler = scheduler }

    func inTurn<Value>(_ request: Single<Value>) -> Single<Value> {
        .create { [self] observer in
            ticketCount += 1
            let ticket = ticketCount
            let running = CompositeDisposable()
            let start = { [self] in
                _ = running.insert(scheduler.schedule(after: Self.longestTurn) { self.leave(ticket) })
                _ = running.insert(request.subscribe(observer))
            }
            waiting.append((ticket, start))
            advance()
            return Disposables.create {
                running.dispose()
                self.leave(ticket)
            }
        }
    }

    private func leave(_ ticket: Int) {
        waiting.removeAll { $0.ticket == ticket }
        if current == ticket { current = nil }
        advance()
    }

    /// A loop rather than recursion, since a long line may be refused all at once.
    private func advance() {
        guard !isAdvancing else { return }
        isAdvancing = true
        defer { isAdvancing = false }
        while current == nil, !waiting.isEmpty {
            let next = waiting.removeFirst()
            current = next.ticket
            next.start()
        }
    }
}
