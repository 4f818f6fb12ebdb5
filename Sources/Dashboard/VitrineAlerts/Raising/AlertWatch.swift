import VitrineSources
import VitrineSupport
import VitrineWidgets

/// The state machine for one widget: it times how long each row has been as it is, and says which alerts are due to be
/// raised, changed or resolved. What has been raised is not kept here, but read from the ledger each time.
final class AlertWatch {
    private typealias Step = (kind: AlertChange.Kind, deadline: Duration, isImmediate: Bool)

    private static let mostOpen = 1000
    /// A reading from before a restart may be stale only because the server was down. Its source gets this long.
    private static let firstFetchTime = Duration.seconds(15)
    /// How often a widget is looked at again while this server's own trouble leaves it in doubt.
    private static let secondLook = Duration.milliseconds(500)
    /// Nodes whose configurations differ, as during a rollout, contradict each other no more often than this.
    private static let deference = Duration.seconds(60)

    /// When it has to be asked again, if nothing changes before.
    private(set) var nextLook: Duration?

    private let clock: Clock
    private let hasPeers: Bool
    private let start: Duration
    private var tracks: [String?: AlertTrack] = [:]
    /// Of any grave trouble that nobody has acknowledged, in whichever row.
    private var whole: Streak
    /// Those that this server may only have kept from being heard.
    private var excused: Set<String?> = []

    init(clock: Clock, hasPeers: Bool) {
        (self.clock, self.hasPeers, start) = (clock, hasPeers, clock.scheduler.now)
        whole = Streak(holds: false, since: start)
    }

    var isIdle: Bool { tracks.isEmpty && excused.isEmpty }

    /// Whether it is well, and only waiting out its calm.
    func isRecovering(_ row: String?) -> Bool { tracks[row]?.troubled.holds == false }

    /// Call it for each new state, so that no recovery, however brief, goes unnoticed.
    @discardableResult
    func observe(_ widget: WidgetModel, under policy: AlertPolicy, in ledger: AlertLedger, isNews: Bool) -> Assessment?
    {
        guard widget.hasNews else { return nil }
        let (assessment, now) = (Assessment(widget, least: policy.level), clock.scheduler.now)
        let open = ledger.open[widget.id] ?? [:]
        excused = []
        for row in Set(assessment.reasons.keys).union(open.keys).union(tracks.keys) {
            let alert = open[row]
            var track = tracks[row] ?? AlertTrack(alert, at: now)
            if track.isOpen, alert == nil, hasPeers, track.troubled.holds, now - track.troubled.since > .seconds(1) {
                track.deferredUntil = now + Self.deference
            }
            track.isOpen = alert != nil
            if isNews { (track.wasInDoubt, track.sureAt) = (false, .zero) }
            var standing = assessment.standing(of: row)
            if case .failing(let reason) = standing, reason.isLackOfNews {
                if !track.grave.holds, widget.hasExcuseForAge(of: row) {
                    excused.insert(row)
                    standing = .unknown
                }
            } else if !widget.state.isStale, let restored = widget.restoredTime(of: row) {
                let last = alert ?? ledger.lastEnded[Alert.Subject(widget: widget.id, row: row)]
                if restored < last?.sampledAt ?? .min { standing = .unknown }
            }
            track.note(standing, of: alert, at: now)
            tracks[row] = track.isOpen || track.troubled.holds ? track : nil
        }
        let grave = open.values.filter(\.fault.reason.isGrave)
        let isUnattended = grave.contains { $0.state == .raised }
        whole.note(grave.isEmpty ? tracks.values.contains(where: \.grave.holds) : isUnattended, at: now)
        return assessment
    }

    /// The changes that are due, up to `limit`. `isSilenced` tells whether a row is.
    func decide(
        on widget: WidgetModel, _ assessment: Assessment?, under policy: AlertPolicy, in ledger: AlertLedger,
        limit: Int, isSilenced: (String?) -> Bool
    ) -> [AlertChange] {
        let (now, open) = (clock.scheduler.now, ledger.open[widget.id] ?? [:])
        nextLook = excused.isEmpty ? nil : now + Self.secondLook
        guard let assessment else { return [] }
        var changes: [AlertChange] = []
        var (room, graveCount) = (Self.mostOpen - open.count, open.values.count(where: \.fault.reason.isGrave))
        // Open alerts come first, since their ends decide what the takeover needs; and then the longest to have failed.
        let order = tracks.sorted {
            ($0.value.isOpen ? 0 : 1, $0.value.troubled.since, $0.key ?? "") < (
                $1.value.isOpen ? 0 : 1, $1.value.troubled.since, $1.key ?? ""
            )
        }
        for (row, track) in order where changes.count < limit && (track.isOpen || room > 0) {
            let (alert, reason) = (open[row], excused.contains(row) ? nil : assessment.reasons[row])
            if var alert, alert.state == .acknowledged, !alert.hasVanished, assessment.isGone(row) {
                alert.hasVanished = true
                changes.append(AlertChange(.vanished, alert))
                continue
            }
            // A takeover counts `for` for its widget as a whole, so rows that fail in turn cannot keep it off the wall.
            let counted = policy.takesOver && graveCount == 0 && whole.holds ? whole.since : nil
            guard let step = step(for: track, of: alert, failingBy: reason, on: widget, policy, orSince: counted),
                isDue(step, for: row, failingBy: reason, on: widget)
            else { continue }

            let time = { [clock] (streak: Streak) in clock.now() - (now - streak.since).milliseconds }
            var next =
                alert
                ?? Alert(raising: row, of: widget, assessment, since: time(track.troubled), in: ledger, under: policy)
            next.sampledAt = widget.sampleTime(of: row)
            // A silence that has ended is for the upkeep to find, which then sends what was held back.
            next.isSilenced = next.isSilenced || isSilenced(row)
            let fault = assessment.fault(of: row) ?? next.fault
            let change =
                switch step.kind {
                case .resolved:
                    next.resolved(at: time(track.troubled), because: assessment.ending(of: row, after: fault.reason))
                case .worsened: next.worsened(to: fault, under: policy, at: clock.now())
                case .eased: next.eased(to: fault, at: time(track.grave))
                default: next.announced(as: .raised, to: policy.notifiers, at: clock.now())
                }
            changes.append(change)
            graveCount +=
                (step.kind != .resolved && fault.reason.isGrave ? 1 : 0) - (alert?.fault.reason.isGrave == true ? 1 : 0)
            room -= alert == nil ? 1 : 0
        }
        return changes
    }

    /// What happens next to a row if it stays as it is. `reason` is nil unless it is failing.
    private func step(
        for track: AlertTrack, of alert: Alert?, failingBy reason: Alert.Reason?, on widget: WidgetModel,
        _ policy: AlertPolicy, orSince wholeSince: Duration?
    ) -> Step? {
        let delay = policy.delay + (reason == .missing ? widget.staleAfter ?? .zero : .zero)
        guard let alert else {
            guard let reason else { return nil }
            let since = reason.isGrave ? min(track.grave.since, wholeSince ?? track.grave.since) : track.troubled.since
            return (.raised, max(since + delay, track.deferredUntil), delay == .zero)
        }
        let calm = policy.calm(after: alert.relapses)
        guard track.troubled.holds else { return (.resolved, track.troubled.since + calm, false) }
        guard let reason else { return nil }
        if reason.isWorse(than: alert.fault.reason) || alert.hasVanished && reason.isGrave {
            return (.worsened, track.grave.since + delay, delay == .zero)
        }
        return alert.fault.reason.isGrave && !reason.isGrave ? (.eased, track.grave.since + calm, false) : nil
    }

    /// A step waits past its deadline for as long as this server's own trouble may be hiding news, and then a moment
    /// more, in which that news reaches the widget. Unless it `isImmediate`, it rests on all that came up to the deadline.
    private func isDue(_ step: Step, for row: String?, failingBy reason: Alert.Reason?, on widget: WidgetModel) -> Bool
    {
        let now = clock.scheduler.now
        let isAwaitingFetch = !widget.isPushed && widget.state.isStale && widget.state.reading.error == nil
        let deadline = max(step.deadline, isAwaitingFetch ? start + Self.firstFetchTime : .zero)
        var time = max(deadline, tracks[row]?.sureAt ?? .zero)
        if time <= now {
            let mayLackNews =
                reason?.isLackOfNews == true
                ? widget.hasExcuseForAge(of: row) : widget.mayLackNews(of: [row].compactMap(\.self))
            let isInDoubt = mayLackNews || !step.isImmediate && widget.isBehind(deadline)
            guard isInDoubt || tracks[row]?.wasInDoubt == true else { return true }
            time = now + Self.secondLook
            tracks[row]?.wasInDoubt = isInDoubt
            tracks[row]?.sureAt = time
        }
        nextLook = min(nextLook ?? time, time)
        return false
    }
}
