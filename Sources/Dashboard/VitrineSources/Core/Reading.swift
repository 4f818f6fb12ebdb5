import VitrineFormats
import VitrineJSON
import VitrineLoop
import VitrineSupport

/// What is known of one piece of data. A failure keeps the last value and its time.
public struct Reading: Sendable {
    /// Nothing has arrived or failed yet.
    package static let none = Reading()

    /// Nil until one has arrived.
    public var value: JSON? { didSet { bulk = Self.bulk(of: value) } }
    /// How the columns of a CSV were written.
    package var notations: [String: Notation] = [:]
    /// When the value was measured or written, which may be long before it was read. Sample data has no time.
    public var time: Timestamp?
    /// Why the latest attempt failed, as a sentence that viewers may see.
    public var error: String?
    /// Why the value may be only a part of the truth, in its source's words.
    public var warning: String?
    /// Whether the value is invented, and must be marked so.
    public var isSample: Bool
    /// Nil for a small value.
    private var bulk: Bulk<JSON>?

    /// Without a `time`, a source's value is of the time that it arrives.
    public init(
        value: JSON? = nil, time: Timestamp? = nil, error: String? = nil, warning: String? = nil, isSample: Bool = false
    ) {
        self.value = value
        self.time = time
        self.error = error
        self.warning = warning
        self.isSample = isSample
        bulk = Self.bulk(of: value)
    }

    /// Whether its source gave all of it, for real.
    package var isSound: Bool { error == nil && warning == nil && !isSample }

    package var isSmall: Bool { bulk == nil }

    /// Whether both have the same value from the same time. Large values are not compared, and count as the same only
    /// if one is a copy of the other.
    package func repeats(_ other: Reading) -> Bool {
        time == other.time && bulk === other.bulk && (bulk != nil || value == other.value)
    }

    private static func bulk(of value: JSON?) -> Bulk<JSON>? { value.flatMap { $0.isSmall ? nil : Bulk($0) } }
}

extension Reading: Equatable {
    /// Compares all that is known of both.
    public static func == (left: Reading, right: Reading) -> Bool {
        (left.time, left.error, left.warning, left.isSample) == (right.time, right.error, right.warning, right.isSample)
            && (left.value, left.notations) == (right.value, right.notations)
    }
}

extension Reading {
    /// What a ``Document`` holds, with how its columns were written.
    public init(_ noted: NotedValue, time: Timestamp? = nil) {
        self.init(value: noted.json, time: time)
        notations = noted.notations
    }
}
