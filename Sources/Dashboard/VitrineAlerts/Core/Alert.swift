import VitrineJSON
import VitrineSupport

/// One fault of one widget, or of one of its rows or series, from when it is raised until it is resolved.
///
/// It is stored as it is, so a new property must be optional.
package struct Alert: Codable, Equatable {
    package enum Reason: String, Codable {
        case warning, critical, stale
        /// Its source gives no figure, or has never answered.
        case missing

        /// Whether it is enough for a takeover.
        var isGrave: Bool { self != .warning }
        /// Whether all that is wrong is that nothing was heard, of which this server may be the cause.
        var isLackOfNews: Bool { self == .stale || self == .missing }

        func isWorse(than other: Reason) -> Bool {
            isGrave && !other.isGrave || self == .critical && other != .critical
        }
    }

    package enum State: String { case raised, acknowledged, resolved }

    /// What is wrong.
    struct Fault: Codable, Equatable {
        var reason: Reason
        /// The widget's title, and the row's name if that says more.
        let title: String
        let value: JSON
        /// The value with its unit.
        let valueText: String?
        let detail: String?
    }

    /// What it is about. No subject has two open alerts.
    package struct Subject: Codable, Hashable {
        package let widget: String
        /// Nil for the widget as a whole.
        package let row: String?
    }

    package let id: String
    package let subject: Subject
    /// Its board.
    var route: String
    /// The choice of variables that it was raised for, as its widget's history names that.
    let about: String
    var fault: Fault
    /// The worst that it has been since it was last only a warning, so that going stale and back is no news.
    var worst: Reason
    package let since: Timestamp
    /// The time of the value behind its last change, so that an older one that a restart brings back undoes nothing.
    var sampledAt: Timestamp?
    /// How many times in a row it has come back soon after it was resolved.
    var relapses = 0
    /// When it last fell to a warning.
    var easedAt: Timestamp?
    /// Whether its series has vanished since it was acknowledged, so that its failing again is news.
    var hasVanished = false
    var acknowledgedBy: String?
    var isSilenced = false
    /// The notifiers that it has been given to, which are those that hear of its end; and when it last was.
    var told: [String] = []
    var toldAt: Timestamp?
    package internal(set) var ended: Timestamp?
    /// Why it ended, if not by recovering.
    var ending: String?

    package var boardID: String { String(route.trimmingPrefix("/boards/").prefix { $0 != "?" }) }
    package var state: State { ended != nil ? .resolved : acknowledgedBy != nil ? .acknowledged : .raised }

    package var needsAttention: Bool { state == .raised && !isSilenced }

    /// As the API, the stream and a webhook give it. `baseURL` has no final slash.
    package func json(baseURL: String) -> JSONObject {
        [
            "id": .string(id), "widget": .string(subject.widget), "title": .string(fault.title),
            "state": .string(state.rawValue), "level": fault.reason.isGrave ? "critical" : "warning",
            "value": fault.value, "detail": JSON(ending ?? fault.detail), "since": .integer(since),
            "url": .string(baseURL + route), "row": JSON(subject.row), "reason": .string(fault.reason.rawValue),
            "silenced": .bool(isSilenced), "acknowledgedBy": JSON(acknowledgedBy), "ended": JSON(ended),
        ]
    }
}
