import VitrineRx

/// Gives jobs their turns on the loop, one at a time and in order.
package final class SerialQueue {
    /// It calls its argument to end its turn. Calling that again does nothing.
    package typealias Job = (_ endTurn: @escaping () -> Void) -> Void

    private var waiting: [(ticket: Int, job: Job)] = []
    private var current: Int?
    private var ticketCount = 0
    private var isAdvancing = false

    package init() {}

    /// The jobs that wait, and the one whose turn it is.
    package var count: Int { waiting.count + (current == nil ? 0 : 1) }

    /// Disposing of the result withdraws a job that has not started.
    package func enqueue(_ job: @escaping Job) -> any Disposable {
        ticketCount += 1
        let ticket = ticketCount
        waiting.append((ticket, job))
        advance()
        return Disposables.create { self.waiting.removeAll { $0.ticket == ticket } }
    }

    /// Subscribes to `work` in its turn, which lasts until it ends, whether or not anyone still waits for it. Work
    /// that is disposed of before its turn is dropped, unless it `isBinding`.
    package func run<Value>(_ work: Single<Value>, isBinding: Bool = false) -> Single<Value> {
        .create { [self] observer in
            let place = enqueue { endTurn in
                _ = work.subscribe { result in
                    endTurn()
                    observer(result)
                }
            }
            return isBinding ? Disposables.create() : place
        }
    }

    /// A loop rather than recursion, since a long line of jobs may each end at once.
    private func advance() {
        guard !isAdvancing else { return }
        isAdvancing = true
        defer { isAdvancing = false }
        while current == nil, !waiting.isEmpty {
            let (ticket, job) = waiting.removeFirst()
            current = ticket
            job { [self] in
                if current == ticket { current = nil }
                advance()
            }
        }
    }
}
