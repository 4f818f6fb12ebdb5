/// A place in a `Bag`.
package final class BagKey {
    fileprivate var index: Int?
}

/// Values in order of insertion, with insertion and removal in amortised constant time.
package struct Bag<Value> {
    private var places: [(key: BagKey, value: Value)?] = []
    private(set) var count = 0

    package init() {}

    /// Adds `value` at the end, or at the front if that place is free and `reusingFirstPlace` is set.
    package mutating func insert(_ value: Value, reusingFirstPlace: Bool = false) -> BagKey {
        let key = BagKey()
        count += 1
        if reusingFirstPlace, !places.isEmpty, places[0] == nil {
            key.index = 0
            places[0] = (key, value)
        } else {
            key.index = places.count
            places.append((key, value))
        }
        return key
    }

    /// Hands the value back, so that the caller releases it when the bag is no longer being changed.
    package mutating func remove(_ key: BagKey) -> Value? {
        guard let index = key.index, index < places.count, let place = places[index], place.key === key else {
            return nil
        }
        places[index] = nil
        count -= 1
        if places.count > 2 * count + 1 { closeGaps() }
        return place.value
    }

    mutating func removeAll() -> Bag {
        defer { self = Bag() }
        return self
    }

    package func each(_ body: (Value) -> Void) {
        for case let place? in places { body(place.value) }
    }

    /// The first place stays as it is, since `insert` may reuse it.
    private mutating func closeGaps() {
        places = places.prefix(1) + places.dropFirst().filter { $0 != nil }
        for (index, place) in places.enumerated() { place?.key.index = index }
    }
}
