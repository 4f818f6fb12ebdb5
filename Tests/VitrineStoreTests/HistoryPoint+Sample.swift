import VitrineStore
import VitrineSupport

extension HistoryPoint {
    /// A single sample.
    init(time: Timestamp, value: Double) { self.init(time: time, min: value, mean: value, max: value, count: 1) }
}
