import VitrineFlow

/// A session's recent effects, numbered from one. They are kept after they are written, because only a resuming client
/// can say which of them arrived.
struct EffectLog {
    private static let mostUndelivered = 1024
    private static let mostDelivered = 64

    private var recent: [Effect] = []
    private var count = 0
    /// The number of the last effect that the client has, or is about to get.
    private(set) var delivered = 0

    var hasUndelivered: Bool { delivered < count }

    mutating func append(_ effect: Effect) {
        if recent.count == Self.mostUndelivered { recent.removeFirst() }
        recent.append(effect)
        count += 1
    }

    mutating func rewind(to number: Int) {
        delivered = min(number, count)
        recent = Array(recent.suffix(count - delivered))
    }

    mutating func takeUndelivered() -> [(number: Int, effect: Effect)] {
        let effects = recent.suffix(count - delivered)
        delivered = count
        recent = Array(recent.suffix(Self.mostDelivered))
        return Array(zip((count - effects.count + 1)..., effects))
    }
}
