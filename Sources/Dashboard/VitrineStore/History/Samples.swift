import VitrineSupport

struct Sample: Hashable, Sendable {
    let time: Timestamp
    let value: Double

    var point: HistoryPoint { HistoryPoint(time: time, min: value, mean: value, max: value, count: 1) }
}

struct SeriesName: Hashable, Sendable {
    let widget: String
    let name: String
}

/// One widget's samples that are not yet among its points, each series in order of time.
struct Samples: Sendable {
    /// In order of first appearance, which is the order in which queries give them back.
    private(set) var names: [String] = []
    private var series: [String: [Sample]] = [:]

    var count: Int { series.values.reduce(0) { $0 + $1.count } }

    subscript(name: String) -> [Sample] { series[name] ?? [] }

    /// It replaces one of the same time. Returns whether that changed anything.
    mutating func add(_ sample: Sample, to name: String) -> Bool {
        if series[name] == nil { names.append(name) }
        return series[name, default: []].place(sample)
    }

    mutating func remove(_ filed: [Sample], from name: String) {
        series[name]?.removeAll(where: Set(filed).contains)
        guard series[name]?.isEmpty == true else { return }
        series[name] = nil
        names.removeAll { $0 == name }
    }
}

extension [Sample] {
    fileprivate mutating func place(_ sample: Sample) -> Bool {
        let index = lastIndex { $0.time < sample.time }.map { $0 + 1 } ?? 0
        guard index < count, self[index].time == sample.time else {
            insert(sample, at: index)
            return true
        }
        defer { self[index] = sample }
        return self[index] != sample
    }
}
