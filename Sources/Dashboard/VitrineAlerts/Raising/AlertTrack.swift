/// Since when something has been so, or not so, in the scheduler's time.
struct Streak {
    private(set) var holds: Bool
    private(set) var since: Duration

    mutating func note(_ holds: Bool, at now: Duration) {
        if holds != self.holds { (self.holds, since) = (holds, now) }
    }
}

/// What this node has seen of one row that is failing or has an open alert.
struct AlertTrack {
    private(set) var troubled: Streak
    private(set) var grave: Streak
    var isOpen: Bool
    /// Nothing is raised before then, since another node has ended an alert that this one would have kept.
    var deferredUntil = Duration.zero
    var wasInDoubt = false
    /// When the news that a doubt may have hidden has had time to arrive.
    var sureAt = Duration.zero

    init(_ alert: Alert?, at now: Duration) {
        troubled = Streak(holds: alert != nil, since: now)
        grave = Streak(holds: alert?.fault.reason.isGrave == true, since: now)
        isOpen = alert != nil
    }

    /// What cannot be told is taken to be as its alert has it.
    mutating func note(_ standing: Assessment.Standing, of alert: Alert?, at now: Duration) {
        let reason: Alert.Reason? =
            switch standing {
            case .failing(let reason): reason
            case .unknown: alert?.fault.reason
            case .well: nil
            }
        troubled.note(reason != nil, at: now)
        grave.note(reason?.isGrave == true, at: now)
    }
}
