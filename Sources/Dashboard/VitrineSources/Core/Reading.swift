import VitrineFormats
import VitrineJSON
import VitrineSupport

/// What is known of one piece of data. A failure keeps the last value and its time.
package struct Reading: Equatable, Sendable {
    /// Nothing has arrived or failed yet.
    package static let none = Reading()

    package var value: JSON?
    /// How the columns of a CSV were written.
    package var notations: [String: Notation] = [:]
    /// When the value was measured or written, which may be long before it was read. Sample data has no time.
    package var time: Timestamp?
    /// Why the latest attempt failed, as a sentence that viewers may see.
    package var error: String?
    /// Whether the value is invented, and must be marked so.
    package var isSample: Bool

    package init(value: JSON? = nil, time: Timestamp? = nil, error: String? = nil, isSample: Bool = false) {
        self.value = value
        self.time = time
        self.error = error
        self.isSample = isSample
    }
}

extension Reading {
    package init(_ noted: NotedValue, time: Timestamp? = nil) {
        self.init(value: noted.json, time: time)
        notations = noted.notations
    }
}
