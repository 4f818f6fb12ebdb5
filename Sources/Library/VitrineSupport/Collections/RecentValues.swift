/// A small dictionary that makes room by forgetting what was stored longest ago.
package struct RecentValues<Key: Equatable, Value> {
    private let capacity: Int
    private var entries: [(key: Key, value: Value)] = []

    package init(capacity: Int) { self.capacity = capacity }

    /// The newest first.
    package var values: [Value] { entries.reversed().map(\.value) }

    package subscript(key: Key) -> Value? {
        get { entries.last { $0.key == key }?.value }
        set {
            entries.removeAll { $0.key == key }
            if let newValue { entries.append((key, newValue)) }
            if entries.count > capacity { entries.removeFirst() }
        }
    }
}
