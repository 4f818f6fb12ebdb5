/// First in, first out, in amortised constant time.
struct Queue<Value> {
    private var incoming: [Value] = []
    /// Reversed, so that the oldest value is the cheapest to remove.
    private var outgoing: [Value] = []

    var count: Int { incoming.count + outgoing.count }
    var isEmpty: Bool { count == 0 }
    var first: Value? { outgoing.last ?? incoming.first }
    var values: [Value] { outgoing.isEmpty ? incoming : outgoing.reversed() + incoming }

    mutating func append(_ value: Value) {
        incoming.append(value)
    }

    mutating func popFirst() -> Value? {
        if outgoing.isEmpty {
            swap(&incoming, &outgoing)
            outgoing.reverse()
        }
        return outgoing.popLast()
    }
}
