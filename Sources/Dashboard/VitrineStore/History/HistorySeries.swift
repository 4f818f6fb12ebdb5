import VitrineSupport

/// One line of a widget's past, oldest point first.
public struct HistorySeries: Equatable, Sendable {
    /// That of the measure that was recorded.
    public let name: String
    /// Its samples, or summaries of them.
    public let points: [HistoryPoint]

    /// Makes a series of points that are in order.
    public init(name: String, points: [HistoryPoint]) {
        self.name = name
        self.points = points
    }
}

/// One sample, or a summary of `count` of them.
public struct HistoryPoint: Equatable, Sendable {
    /// When it was sampled.
    public let time: Timestamp
    /// The least of its samples.
    public let min: Double
    /// Their mean.
    public let mean: Double
    /// The greatest.
    public let max: Double
    /// How many it stands for.
    public let count: Int

    /// Makes a summary. A lone sample has the same figure three times.
    public init(time: Timestamp, min: Double, mean: Double, max: Double, count: Int) {
        self.time = time
        self.min = min
        self.mean = mean
        self.max = max
        self.count = count
    }
}
