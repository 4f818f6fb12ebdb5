/// The links below a `Multicast`, in order. The first needs no allocation, and removal takes amortised constant time.
struct Receivers {
    private var first: Link?
    private var others: [Link?] = []
    private var vacancies = 0

    var isEmpty: Bool { first == nil && others.isEmpty }

    mutating func insert(_ link: Link, reusingFirstPlace: Bool) {
        if first == nil && (reusingFirstPlace || others.isEmpty) {
            first = link
        } else {
            link.place = Int32(truncatingIfNeeded: others.count)
            others.append(link)
        }
    }

    mutating func remove(_ link: Link) {
        let place = Int(link.place)
        if first === link {
            first = nil
        } else if place < others.count && others[place] === link {
            others[place] = nil
            vacancies += 1
            if 2 * vacancies > others.count { closeGaps() }
        }
    }

    mutating func removeAll() -> Receivers {
        defer { self = Receivers() }
        return self
    }

    /// Passes over those that are disposed meanwhile.
    @inline(__always)
    func each(_ body: (Link) -> Void) {
        if let first, !first.isDisposed { body(first) }
        for case let link? in others where !link.isDisposed { body(link) }
    }

    private mutating func closeGaps() {
        others.removeAll { $0 == nil }
        // Gives back the room of a crowd that has left.
        if others.capacity > 4 * others.count + 16 { others = others.map { $0 } }
        vacancies = 0
        for (place, link) in others.enumerated() { link?.place = Int32(truncatingIfNeeded: place) }
    }
}
