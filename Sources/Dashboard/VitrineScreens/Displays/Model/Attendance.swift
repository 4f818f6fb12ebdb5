import VitrineBoards
import VitrineSources
import VitrineSupport

/// Judges whether displays are there in their hours, for one source of the type `displays`.
final class Attendance {
    private let grace: Duration
    private let clock: Clock
    /// By id: since when this node has seen it offline while it had something to play, on the steady clock.
    private var missedSince: [String: Duration] = [:]
    /// Those that were offline at the first look and had gone in their hours. The server may have been the cause.
    private var inDoubt: Set<String>?

    init(grace: Duration, clock: Clock) { (self.grace, self.clock) = (grace, clock) }

    /// One that has been missed stays so when its hours end, since the night has not mended it.
    func review(_ displays: [(report: DisplayReport, playlist: Playlist)]) -> [DisplayStanding] {
        let (now, before) = (clock.scheduler.now, missedSince)
        let offline = displays.filter { !$0.report.isOnline }
        let doubtful =
            inDoubt?.intersection(offline.map(\.report.id))
            ?? Set(offline.filter { hasMissedHours($0.playlist, since: $0.report.lastSeen) }.map(\.report.id))
        (missedSince, inDoubt) = ([:], doubtful)
        return displays.map { report, playlist in
            let (since, isDue) = (before[report.id] ?? now, !playlist.due(at: clock.now()).isEmpty)
            let isOverdue = before[report.id] != nil && now - since >= grace
            let state: DisplayStanding.State =
                if report.isOnline {
                    .online
                } else if report.lastSeen == nil {
                    .neverSeen
                } else if isOverdue {
                    .missing
                } else {
                    isDue || doubtful.contains(report.id) ? .awaited : .resting
                }
            if state == .missing || state == .awaited && isDue { missedSince[report.id] = since }
            return DisplayStanding(name: report.name, playlist: report.playlist, state: state)
        }
    }

    private func hasMissedHours(_ playlist: Playlist, since lastSeen: Timestamp?) -> Bool {
        let (now, week) = (clock.now(), 7 * 86_400_000)
        guard let start = lastSeen.map({ max($0 + grace.milliseconds, now - week) }), start <= now else { return false }
        return playlist.firstDue(in: start...now) != nil
    }
}

extension Displays {
    /// Each call of the result looks at the displays again.
    package func attendance(grace: Duration) -> () -> [DisplayStanding] {
        let attendance = Attendance(grace: grace, clock: clock)
        return { [self] in attendance.review(all.map { (report(on: $0), playlist(of: $0)) }) }
    }
}
