/// Something whose rights may change while it lasts.
protocol Watcher: AnyObject {
    func reviewRights()
}

/// Holds its watchers weakly. Unlike a subscription each, this costs an idle viewer next to nothing.
final class Watchers {
    private struct Entry {
        weak var watcher: (any Watcher)?
    }

    private var entries: [Entry] = []
    private var sweepAt = 64

    func add(_ watcher: any Watcher) {
        if entries.count >= sweepAt {
            entries.removeAll { $0.watcher == nil }
            sweepAt = max(64, 2 * entries.count)
        }
        entries.append(Entry(watcher: watcher))
    }

    func review() {
        for entry in entries { entry.watcher?.reviewRights() }
    }
}
