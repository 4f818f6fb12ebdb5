import VitrineLoop
import VitrineRx

/// Runs calls that a dead mount could block for ever, one at a time, so that it costs one thread and no more.
final class DiskLane {
    private let loop: EventLoop
    private var isBusy = false
    private var waiting: [(ticket: Int, start: () -> Void)] = []
    private var nextTicket = 0

    init(loop: EventLoop) {
        self.loop = loop
    }

    func run<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) -> Single<Value> {
        .create { [self] observer in
            let ticket = nextTicket
            nextTicket += 1
            waiting.append((ticket, { self.start(work, observer) }))
            advance()
            return Disposables.create { self.waiting.removeAll { $0.ticket == ticket } }
        }
    }

    private func advance() {
        while !isBusy, !waiting.isEmpty { waiting.removeFirst().start() }
    }

    private func start<Value: Sendable>(
        _ work: @escaping @Sendable () throws -> Value, _ observer: @escaping (Result<Value, any Error>) -> Void
    ) {
        do {
            try loop.offloadToOwnThread(
                work: { Result(catching: work) },
                then: { [self] result in
                    isBusy = false
                    advance()
                    observer(result)
                })
            isBusy = true
        } catch {
            observer(.failure(SourceError("No thread could be started to read the disk: \(error).")))
        }
    }
}
