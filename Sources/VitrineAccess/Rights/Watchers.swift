/// Something whose rights may change while it lasts. It removes itself from the `Watchers` when it is freed.
protocol Watcher: AnyObject {
    func reviewRights()
}

/// Holds its watchers weakly. Unlike a subscription each, this costs an idle viewer next to nothing.
final class Watchers {
    private struct Entry {
        weak var watcher: (any Watcher)?
    }

    private var entries: [ObjectIdentifier: Entry] = [:]

    func add(_ watcher: any Watcher) {
        entries[ObjectIdentifier(watcher)] = Entry(watcher: watcher)
    }

    /// A weak reference that outlives its object keeps a scrap of memory, and with it a whole page, from the system.
    func remove(_ watcher: ObjectIdentifier) {
        entries[watcher] = nil
    }

    func review() {
        for entry in entries.values { entry.watcher?.reviewRights() }
    }
}
