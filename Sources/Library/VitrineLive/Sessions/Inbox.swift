import VitrineHTTP
import VitrineJSON

/// Applies a session's posted Inputs: in order, each numbered one once, and no faster than the limit.
struct Inbox {
    static let inputsPerSecond = 200

    private var lastSequence = -1
    private var unacknowledged: [Int] = []
    private var windowStart: Duration?
    private var usedInWindow = 0

    var hasAcks: Bool { !unacknowledged.isEmpty }

    /// True for one to two seconds after an Input, while someone may be waiting for its answer.
    func isInUse(at now: @autoclosure () -> Duration) -> Bool { windowStart.map { now() - $0 < .seconds(2) } ?? false }

    mutating func takeAcks() -> [Int] {
        defer { unacknowledged = [] }
        return unacknowledged
    }

    /// A client that resumes may have missed the last ack.
    mutating func repeatLastAck() {
        unacknowledged = lastSequence < 0 ? [] : [lastSequence]
    }

    /// Returns the Input to apply, or nil if it is a retry of one that has been applied.
    mutating func admit(_ item: JSON, now: Duration) throws(HTTPError) -> PostedInput? {
        if windowStart.map({ now - $0 >= .seconds(1) }) ?? true { (windowStart, usedInWindow) = (now, 0) }
        // A retry is free, or a batch longer than the limit would never get past its own beginning.
        if let sequence = item["seq"]?.int, (0...).contains(sequence), sequence <= lastSequence { return nil }
        guard usedInWindow < Self.inputsPerSecond else {
            throw HTTPError(429, "A session takes \(Self.inputsPerSecond) Inputs a second; send the rest later.")
        }
        usedInWindow += 1
        let input = try PostedInput(item)
        if let sequence = input.sequence {
            lastSequence = sequence
            unacknowledged = unacknowledged.suffix(Self.inputsPerSecond - 1) + [sequence]
        }
        return input
    }
}

extension Response {
    /// The reply to a post, given the items that failed. The last of them is where a flood was cut off.
    static func inputReply(failures: [(index: Int, error: HTTPError)], isBatch: Bool) -> Response {
        guard let cause = (failures.last { $0.error.status == 429 } ?? failures.first)?.error else { return .noContent }
        var body: JSONObject = ["error": .string(cause.message)]
        if isBatch {
            body["failed"] = .array(
                failures.map { ["index": .integer($0), "status": .integer($1.status), "error": .string($1.message)] })
        }
        var response = Response.json(.object(body), status: cause.status)
        if cause.status == 429 { response.headers["Retry-After"] = "1" }
        return response
    }
}
