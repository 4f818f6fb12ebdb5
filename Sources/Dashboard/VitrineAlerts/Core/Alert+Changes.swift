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
