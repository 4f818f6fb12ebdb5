/// Whether one widget has the wall. It is plain data: time comes in as an argument.
struct TakeoverLatch: Equatable {
    /// How long a value must stay well before the wall is given back.
    static let calm = Duration.seconds(2)
    /// The same for one that has come back soon after it cleared, so that a flapping value does not strobe the wall.
    static let calmAfterRelapse = Duration.seconds(60)
    static let relapseTime = Duration.seconds(300)

    private(set) var isRaised: Bool
    private(set) var isTroubled: Bool
    /// When the widget last went from well to troubled, or back.
    private var changedAt: Duration
    private var clearedAt: Duration?
    private var isRelapse = false

    init(isRaised: Bool, now: Duration) {
        (self.isRaised, isTroubled, changedAt) = (isRaised, isRaised, now)
    }

    mutating func observe(isTroubled: Bool, now: Duration) {
        if isTroubled != self.isTroubled { (self.isTroubled, changedAt) = (isTroubled, now) }
    }

    /// Goes along with another node's latch, but does not clear while the widget is troubled here.
    mutating func concur(isRaised: Bool, now: Duration) {
        guard isRaised != self.isRaised, isRaised || !isTroubled else { return }
        observe(isTroubled: isRaised, now: now)
        _ = flip(now: now)
    }

    /// When it will be raised or cleared if nothing changes. `delay` is the widget's `for:`.
    func deadline(delay: Duration) -> Duration? {
        guard isTroubled != isRaised else { return nil }
        return changedAt + (isTroubled ? delay : isRelapse ? Self.calmAfterRelapse : Self.calm)
    }

    /// Call it at the deadline. Returns how long the widget has been as it is now.
    mutating func flip(now: Duration) -> Duration {
        isRaised.toggle()
        if isRaised {
            isRelapse = clearedAt.map { now - $0 < Self.relapseTime } ?? false
        } else {
            clearedAt = now
        }
        return now - changedAt
    }
}
