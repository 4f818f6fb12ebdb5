import VitrineAccess
import VitrineJSON
import VitrineSupport

/// One run of an action. It is stored as it is, so a new property must be optional.
package struct ActionRun: Codable, Equatable {
    package enum State: String, Codable {
        case running, succeeded, failed
        /// The server that ran it has not been heard of since.
        case unknown
    }

    let id: String
    let action: String
    /// Its place among the runs of that action.
    let number: Int
    /// As its order has them.
    let place: String?
    let summary: String?
    let row: String?
    let request: RepeatableRequest?
    let started: Timestamp
    let deadline: Timestamp
    package internal(set) var state = State.running
    var ended: Timestamp?
    /// What came of it, or why it failed.
    package internal(set) var result: String?

    package var json: JSONObject {
        [
            "state": .string(state.rawValue), "about": JSON(summary), "row": JSON(row), "started": .integer(started),
            "ended": JSON(ended), "result": JSON(result),
        ]
    }
}

/// A request with an `Idempotency-Key`, in digests.
package struct RepeatableRequest: Codable, Equatable {
    let key: String
    let content: String

    package init(key: String, by author: Author, content: JSON) {
        (self.key, self.content) = (
            JSON.array([.string(author.identity), .string(key)]).text.digest, content.text.digest
        )
    }
}
