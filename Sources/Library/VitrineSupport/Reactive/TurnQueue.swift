import VitrineRx

/// Gives jobs their turns on the loop, in order and only so many at once.
package final class TurnQueue {
    /// It calls its argument to end its turn. Calling that again does nothing.
    package typealias Job = (_ endTurn: @escaping () -> Void) -> Void

    private final class Ticket {
        /// Nil once it has started or is withdrawn.
        var job: Job?
    }

    private let width: Int
    private var tickets: ArraySlice<Ticket> = []
    private var waitingCount = 0
    private var runningCount = 0
    private var isAdvancing = false

    package init(width: Int = 1) { self.width = max(width, 1) }

    /// The jobs that wait, and those whose turn it is.
    package var count: Int { waitingCount + runningCount }

    /// Disposing of the result withdraws a job that has not started.
    package func enqueue(_ job: @escaping Job) -> any Disposable {
        let ticket = Ticket()
        ticket.job = job
        tickets.append(ticket)
        waitingCount += 1
        advance()
        return Disposables.create { self.withdraw(ticket) }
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

    /// Subscribes to `work`, which disposal cancels, in its turn. `work` is given the means to end its turn early.
    package func admit<Value>(_ work: @escaping (_ endTurn: @escaping () -> Void) -> Observable<Value>)
        -> Observable<Value>
    {
        .create { [self] observer in
            let running = CompositeDisposable()
            let place = enqueue { endTurn in
                _ = running.insert(work(endTurn).subscribe(observer))
                _ = running.insert(Disposables.create(with: endTurn))
            }
            return Disposables.create(place, running)
        }
    }

    /// The same, with a turn that lasts at most `longest`. Work that takes longer carries on beside the next.
    package func admit<Value>(_ work: Observable<Value>, for longest: Duration, on scheduler: any SchedulerType)
        -> Observable<Value>
    {
        admit { endTurn in
            let timer = scheduler.schedule(after: longest, endTurn)
            return work.do(onDispose: timer.dispose)
        }
    }

    private func withdraw(_ ticket: Ticket) {
        guard ticket.job.take() != nil else { return }
        waitingCount -= 1
        if tickets.count > 2 * waitingCount { tickets = tickets.filter { $0.job != nil }[...] }
    }

    /// A loop rather than recursion, since a long line of jobs may each end at once.
    private func advance() {
        guard !isAdvancing else { return }
        isAdvancing = true
        defer { isAdvancing = false }
        while runningCount < width, let ticket = tickets.popFirst() {
            guard let job = ticket.job.take() else { continue }
            (waitingCount, runningCount) = (waitingCount - 1, runningCount + 1)
            var hasEnded = false
            job { [self] in
                guard !hasEnded else { return }
                hasEnded = true
                runningCount -= 1
                advance()
            }
        }
    }
}
