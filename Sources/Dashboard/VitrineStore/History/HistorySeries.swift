import VitrineSupport

/// One line of a widget's past, oldest point first.
package struct HistorySeries: Equatable, Sendable {
    package let name: String
    package let points: [HistoryPoint]

    package init(name: String, points: [HistoryPoint]) {
        self.name = name
        self.points = points
    }
}

/// One sample, or a summary of `count` of them.
package struct HistoryPoint: Equatable, Sendable {
    package let time: Timestamp
    package let min: Double
    package let mean: Double
    package let max: Double
    package let count: Int

    package init(time: Timestamp, min: Double, mean: Double, max: Double, count: Int) {
        self.time = time
        self.min = min
        self.mean = mean
        self.max = max
        self.count = count
    }
}
