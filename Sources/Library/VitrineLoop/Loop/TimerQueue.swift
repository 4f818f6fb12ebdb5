import VitrineRx

/// Pending timers in a binary heap: adding and cancelling take logarithmic time, and a cancelled one is freed at once.
final class TimerQueue {
    private final class Timer: Disposable {
        let deadline: Duration
        let sequence: Int
        var action: (() -> Void)?
        var index = 0
        weak var queue: TimerQueue?

        init(deadline: Duration, sequence: Int, action: @escaping () -> Void) {
            self.deadline = deadline
            self.sequence = sequence
            self.action = action
        }

        func precedes(_ other: Timer) -> Bool {
            (deadline, sequence) < (other.deadline, other.sequence)
        }

        func dispose() {
            queue?.remove(at: index)
            queue = nil
            action = nil
        }
    }

    private static let mostPerTurn = 64

    private var heap: [Timer] = []
    private var nextSequence = 0

    var nextDeadline: Duration? { heap.first?.deadline }

    func add(at deadline: Duration, _ action: @escaping () -> Void) -> Disposable {
        let timer = Timer(deadline: deadline, sequence: nextSequence, action: action)
        nextSequence += 1
        timer.queue = self
        timer.index = heap.count
        heap.append(timer)
        siftUp(from: timer.index)
        return timer
    }

    /// Timers that these actions add wait for the next call, and so do those past the first few dozen, so that neither
    /// a chain nor a crowd of them can starve the sockets.
    func runActions(dueBy now: Duration) {
        let firstNewSequence = nextSequence
        for _ in 0..<Self.mostPerTurn {
            guard let timer = heap.first, timer.deadline <= now, timer.sequence < firstNewSequence else { return }
            let action = timer.action
            timer.dispose()
            action?()
        }
    }

    func removeAll() {
        while let timer = heap.last { timer.dispose() }
    }

    private func remove(at index: Int) {
        exchange(index, heap.count - 1)
        heap.removeLast()
        guard index < heap.count else { return }
        siftDown(from: index)
        siftUp(from: index)
    }

    private func siftUp(from start: Int) {
        var child = start
        while child > 0, case let parent = (child - 1) / 2, heap[child].precedes(heap[parent]) {
            exchange(child, parent)
            child = parent
        }
    }

    private func siftDown(from start: Int) {
        var parent = start
        while case var child = 2 * parent + 1, child < heap.count {
            if child + 1 < heap.count, heap[child + 1].precedes(heap[child]) { child += 1 }
            guard heap[child].precedes(heap[parent]) else { return }
            exchange(child, parent)
            parent = child
        }
    }

    private func exchange(_ first: Int, _ second: Int) {
        heap.swapAt(first, second)
        heap[first].index = first
        heap[second].index = second
    }
}
