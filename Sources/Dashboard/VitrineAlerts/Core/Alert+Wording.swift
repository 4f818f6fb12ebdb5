import VitrineSupport

extension Alert.Fault {
    /// Such as "is critical: 120 ms".
    var predicate: String {
        switch reason {
        case .critical where value == "down": "is down"
        case .critical: "is critical" + (valueText.map { ": \($0)" } ?? "")
        case .warning: "is at warning" + (valueText.map { ": \($0)" } ?? "")
        case .stale: "has stopped reporting"
        case .missing: "has no value"
        }
    }
}

extension Alert {
    /// How it stands, in one line without a full stop.
    package var headline: String {
        switch state {
        case .raised: "\(fault.title) \(fault.predicate)"
        case .acknowledged: "\(fault.title) was acknowledged by \(acknowledgedBy ?? "")"
        case .resolved where ending != nil: "\(fault.title) is no longer watched"
        case .resolved: "\(fault.title) has recovered after \(Duration.milliseconds((ended ?? since) - since).rough)"
        }
    }

    /// What is wrong, without the title: "Critical: 120 ms".
    package var summary: String {
        let words = fault.predicate.trimmingPrefix("is ")
        return words.capitalised
    }

    /// What was wrong, for when the headline no longer says.
    package var cause: String {
        let past = (fault.predicate.hasPrefix("is") ? "was" : "had") + fault.predicate.drop { $0 != " " }
        return ["It \(past).", fault.detail].compactMap(\.self).joined(separator: " ")
    }
}

extension Duration {
    /// In its two largest units, such as `1h30m`.
    fileprivate var rough: String {
        let step = self < .seconds(3600) ? 1000 : self < .seconds(86_400) ? 60_000 : 3_600_000
        return Duration.milliseconds(max(milliseconds / step, 1) * step).written
    }
}
