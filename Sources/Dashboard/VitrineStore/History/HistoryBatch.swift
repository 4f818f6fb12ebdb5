import VitrineSupport

/// What has happened to the history since it was last written.
struct HistoryBatch: Sendable {
    struct Series: Sendable {
        let widget: String
        let name: String
        var samples: [(time: Timestamp, value: Double)] = []
    }

    /// Widgets whose past goes before the samples are added.
    private(set) var forgotten: Set<String> = []
    /// In order of first appearance, which is the order in which queries give them back.
    private(set) var series: [Series] = []
    private var positions: [String: [String: Int]] = [:]

    var isEmpty: Bool { forgotten.isEmpty && series.isEmpty }

    mutating func add(_ value: Double, at time: Timestamp, widget: String, series name: String) {
        if let position = positions[widget]?[name] {
            series[position].samples.append((time, value))
        } else {
            positions[widget, default: [:]][name] = series.count
            series.append(Series(widget: widget, name: name, samples: [(time, value)]))
        }
    }

    mutating func forget(_ widget: String) {
        forgotten.insert(widget)
        for position in (positions[widget] ?? [:]).values { series[position].samples = [] }
    }
}
