import VitrineJSON
import VitrineSupport

/// A place along the bottom of a chart, with a value for each series.
public struct ChartPoint: Equatable, Sendable {
    /// Made once, since a point is sent again and again while it travels across its chart.
    let json: JSON

    /// `place` is a time in milliseconds, a number or a category.
    public init(at place: JSON, _ values: [Double?]) { json = .array([place] + values.map(JSON.init)) }

    /// Its place, if that is a time.
    public var time: Timestamp { json[0]?.int ?? 0 }

    /// Nil if that series has no value here.
    public subscript(series: Int) -> Double? { json[series + 1]?.double }
}
