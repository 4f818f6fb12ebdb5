import VitrineSupport

// Each gives the alert as it is afterwards, and decides who hears of it.
extension Alert {
    /// News for all its notifiers, unless a silence holds it back.
    func announced(as kind: AlertChange.Kind, to notifiers: [String], at now: Timestamp) -> AlertChange {
        guard !isSilenced else { return AlertChange(kind, self) }
        var alert = self
        (alert.told, alert.toldAt) = ((told + notifiers).uniqued(), now)
        return AlertChange(kind, alert, to: notifiers)
    }

    /// It is news the first time that it gets so bad.
    func worsened(to fault: Fault, under policy: AlertPolicy, at now: Timestamp) -> AlertChange {
        var alert = self
        alert.fault = fault
        guard hasVanished || fault.reason.isWorse(than: worst) else { return AlertChange(.worsened, alert) }
        // Whoever acknowledged a warning, or an earlier failure, has not seen this.
        if hasVanished || !worst.isGrave { alert.acknowledgedBy = nil }
        if let easedAt { alert.relapses = easedAt > policy.horizon(after: relapses, at: now) ? relapses + 1 : 0 }
        (alert.worst, alert.hasVanished, alert.easedAt) = (fault.reason, false, nil)
        return alert.announced(as: .worsened, to: policy.notifiers, at: now)
    }

    /// To a warning, which may last for weeks, so the outage itself is over.
    func eased(to fault: Fault, at time: Timestamp) -> AlertChange {
        var alert = self
        (alert.fault, alert.worst, alert.easedAt, alert.hasVanished) = (fault, fault.reason, time, false)
        return AlertChange(.eased, alert, to: isSilenced ? [] : told)
    }

    func acknowledged(by person: String) -> AlertChange {
        var alert = self
        alert.acknowledgedBy = person
        return AlertChange(.acknowledged, alert, to: isSilenced ? [] : told)
    }

    /// No silence holds this back from those who were told, or it would stay open for them.
    func resolved(at time: Timestamp, because ending: String? = nil) -> AlertChange {
        var alert = self
        (alert.ended, alert.ending) = (max(time, since), ending)
        return AlertChange(.resolved, alert, to: told)
    }
}
