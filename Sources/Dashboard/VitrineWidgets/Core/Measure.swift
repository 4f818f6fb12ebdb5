import VitrineSupport

/// One figure of one series, for history.
public struct Measure: Sendable {
    /// The name of a lone figure's series.
    public static let lone = "value"

    /// The name under which it is recorded.
    public let series: String
    /// Nil if there is none just now.
    public let value: Double?
    /// When it was sampled, if not with the rest of the reading.
    var time: Timestamp?
    var isDrawn: Bool
    var isRecorded: Bool

    /// `time` is when it was sampled, if not with the rest of the reading.
    public init(
        series: String = lone, value: Double?, time: Timestamp? = nil, isDrawn: Bool = true, isRecorded: Bool = true
    ) {
        (self.series, self.value, self.time) = (series, value, time)
        (self.isDrawn, self.isRecorded) = (isDrawn, isRecorded)
    }
}

/// One result of one row of a status.
struct CheckSample: Sendable {
    let row: String
    let isDown: Bool
    let latency: Double?
    let detail: String?
    /// When it was sampled, if not with the rest of the reading.
    let time: Timestamp?
}
