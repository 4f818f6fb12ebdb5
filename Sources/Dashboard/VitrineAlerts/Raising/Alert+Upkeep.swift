import VitrineSupport

// What an open alert needs while its fault stays the same. In a cluster only the node that sends sees to this.
extension Alert {
    /// Follows a silence, reminds, or tells a notifier that is new to it.
    func upkeep(isSilenced isCovered: Bool, isRecovering: Bool, under policy: AlertPolicy, at now: Timestamp)
        -> AlertChange?
    {
        var alert = self
        alert.isSilenced = isCovered
        guard !isCovered else { return isSilenced ? nil : AlertChange(.silenced, alert) }
        guard !isRecovering else { return nil }
        let untold = policy.notifiers.filter { !told.contains($0) }
        let isDue = state == .raised && (isSilenced || nextReminder(under: policy).map { $0 <= now } == true)
        guard isSilenced || isDue || !untold.isEmpty else { return nil }
        return alert.announced(as: isSilenced ? .unsilenced : .reminded, to: isDue ? policy.notifiers : untold, at: now)
    }

    func nextReminder(under policy: AlertPolicy) -> Timestamp? {
        guard state == .raised, !isSilenced, !policy.notifiers.isEmpty, let reminder = policy.reminder else {
            return nil
        }
        return (toldAt ?? since) + reminder.milliseconds
    }
}
