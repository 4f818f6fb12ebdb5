import VitrineSupport
import VitrineWidgets

/// A takeover as format 1 stores it, for a whole widget. It becomes alerts once its widget has been heard of.
struct StoredTakeover: Decodable {
    static let collection = "takeovers"

    let since: Timestamp
    /// The rows that were critical when it was acknowledged. Nil until it is.
    let acknowledgedRows: [String]?
    /// The rows or series that were last critical.
    let culprits: [String]?

    func alerts(of widget: WidgetModel, _ assessment: Assessment, in ledger: AlertLedger, under policy: AlertPolicy)
        -> [AlertChange]
    {
        let awaited: [String?] = acknowledgedRows == nil ? culprits ?? [] : []
        var rows = assessment.reasons.filter(\.value.isGrave).map(\.key)
        rows += awaited.filter { assessment.standing(of: $0) == .unknown }
        if rows.isEmpty, assessment.standing(of: nil) == .unknown { rows = [nil] }
        // Format 1 names the rows of these types alone. Any other was acknowledged with all its series.
        let namesRows = ["status", "list"].contains(widget.definition.type.name)
        return rows.map { row in
            var alert = Alert(raising: row, of: widget, assessment, since: since, in: ledger, under: policy)
            if let acknowledgedRows, !namesRows || assessment.name(of: row).map(acknowledgedRows.contains) ?? true {
                alert.acknowledgedBy = "an admin"
            }
            // Its series was critical, and has not been heard of since.
            if row != nil, alert.fault.reason == .missing { (alert.fault.reason, alert.worst) = (.critical, .critical) }
            return AlertChange(.raised, alert)
        }
    }
}
