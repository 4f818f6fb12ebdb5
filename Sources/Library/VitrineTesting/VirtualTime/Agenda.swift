import VitrineRx

/// Work ordered by time and then by arrival: a binary heap.
struct Agenda {
    final class Item: Disposable {
        let time: TestTime
        fileprivate let arrival: Int
        /// Nil once it has run or been cancelled.
        var action: (() -> Void)?

        fileprivate init(time: TestTime, arrival: Int, action: @escaping () -> Void) {
            self.time = time
            self.arrival = arrival
            self.action = action
        }

        func dispose() { _ = action.take() }
    }

    private var heap: [Item] = []
    private var arrivals = 0

    mutating func add(at time: TestTime, _ action: @escaping () -> Void) -> Item {
        let item = Item(time: time, arrival: arrivals, action: action)
        arrivals += 1
        heap.append(item)
        var child = heap.count - 1
        while child > 0, precedes(child, (child - 1) / 2) {
            heap.swapAt(child, (child - 1) / 2)
            child = (child - 1) / 2
        }
        return item
    }

    /// Removes the earliest item, if that is due by `limit`.
    mutating func popFirst(dueBy limit: TestTime) -> Item? {
        guard let first = heap.first, first.time <= limit else { return nil }
        heap.swapAt(0, heap.count - 1)
        heap.removeLast()
        var parent = 0
        while true {
            var earliest = parent
            for child in 2 * parent + 1...2 * parent + 2 where child < heap.count && precedes(child, earliest) {
                earliest = child
            }
            guard earliest != parent else { return first }
            heap.swapAt(parent, earliest)
            parent = earliest
        }
    }

    private func precedes(_ left: Int, _ right: Int) -> Bool {
        (heap[left].time, heap[left].arrival) < (heap[right].time, heap[right].arrival)
    }
}
