/// One entry of the journal: what happened to an alert, the whole alert afterwards, and who must hear of it.
package struct AlertChange: Codable, Equatable {
    package enum Kind: String, Codable {
        case raised, worsened, eased, vanished, acknowledged, silenced, unsilenced, resolved
        /// It is sent again, or to a notifier that is new, and is otherwise the same.
        case reminded
    }

    /// Its place in the journal, from 1, which is the same on every node.
    package internal(set) var number = 0
    package let kind: Kind
    package let alert: Alert
    /// The names of notifiers.
    let recipients: [String]

    init(_ kind: Kind, _ alert: Alert, to recipients: [String] = []) {
        (self.kind, self.alert, self.recipients) = (kind, alert, recipients)
    }

    /// The same however often it is delivered.
    var id: String { "\(alert.id)-\(number)" }
}
