/// Frames that go out together. Small ones are joined, to save system calls. Large ones are not copied, so that the
/// readers who are still taking them in share one.
package struct FrameBatch {
    static let largestJoined = 4 << 10

    /// Apart from the rest, so that a lone frame, the usual case, needs no allocation.
    package private(set) var first: [UInt8] = []
    package private(set) var rest: [[UInt8]] = []
    private var endsInLarge = false

    package init() {}

    package var isEmpty: Bool { first.isEmpty }
    package var joined: [UInt8] { rest.reduce(into: first) { $0 += $1 } }

    package mutating func reserveCapacity(_ count: Int) { first.reserveCapacity(count) }

    package mutating func add(_ frame: [UInt8]) {
        let isLarge = frame.count > Self.largestJoined
        if isEmpty {
            first = frame
        } else if isLarge || endsInLarge {
            rest.append(frame)
        } else if rest.isEmpty {
            first += frame
        } else {
            rest[rest.count - 1] += frame
        }
        endsInLarge = isLarge
    }
}
