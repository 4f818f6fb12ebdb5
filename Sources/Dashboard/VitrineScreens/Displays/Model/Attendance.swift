import VitrineBoards
import VitrineSources
import VitrineSupport

/// Judges whether displays are there in their hours, for one source of the type `displays`.
final class Attendance {
    private let grace: Duration
    private let clock: Clock
    /// By id: since when this node has seen it offline while it had something to play, on the steady clock.
    private var missedSince: [String: Duration] = [:]

    init(grace: Duration, clock: Clock) { (self.grace, self.clock) = (grace, clock) }

    /// One that has been missed stays so when its hours end, since the night has not mended it.
    func review(_ displays: [(report: DisplayReport, isDue: Bool)]) -> [DisplayStanding] {
        let (now, before) = (clock.scheduler.now, missedSince)
        missedSince = [:]
        return displays.map { report, isDue in
            let since = before[report.id] ?? now
            let isOverdue = before[report.id] != nil && now - since >= grace
            let state: DisplayStanding.State =
                if report.isOnline {
                    .online
                } else if report.lastSeen == nil {
                    .neverSeen
                } else if isOverdue {
                    .missing
                } else {
                    isDue ? .awaited : .resting
                }
            if state == .missing || state == .awaited { missedSince[report.id] = since }
            return DisplayStanding(name: report.name, playlist: report.playlist, state: state)
        }
    }
}

extension Displays {
    /// Each call of the result looks at the displays again.
    package func attendance(grace: Duration) -> () -> [DisplayStanding] {
        let attendance = Attendance(grace: grace, clock: clock)
        return { [self] in attendance.review(all.map { (report(on: $0), isInItsHours($0)) }) }
    }
}
