import VitrineJSON
import VitrineSupport

/// What one query of a source came to.
struct PrometheusAnswer: Sendable {
    enum Result {
        case instant(PrometheusReply)
        case range(RangeSamples)
        case refused(SourceError)
    }

    let query: PrometheusQuery
    /// The expression as it was sent.
    let text: String
    let result: Result

    /// About how many bytes of a reply it comes to.
    var size: Int {
        switch result {
        case .instant(let reply): reply.size
        case .range(let samples): samples.series.count * samples.times.count * 24
        case .refused: 0
        }
    }

    fileprivate var warning: String? {
        switch result {
        case .instant(let reply): reply.warning
        case .range(let samples): samples.warning
        case .refused(let error): "Query \(query.name ?? "") has no data. \(error)"
        }
    }

    /// Those of each series.
    var labels: [JSONObject] {
        switch result {
        case .instant(let reply): reply.series.map(\.labels)
        case .range(let samples): samples.series.map(\.labels)
        case .refused: []
        }
    }

    fileprivate func entries(onlyLabel: String?) -> [JSON] {
        query.legend.names(for: self, onlyLabel: onlyLabel).enumerated().map { index, name in
            var entry = entry(at: index, named: .string(name))
            entry["query"] = query.name.map(JSON.string)
            return .object(entry)
        }
    }

    private func entry(at index: Int, named name: JSON) -> JSONObject {
        switch result {
        case .refused: return [:]
        case .instant(let reply):
            let series = reply.series[index]
            return ["label": name, "value": JSON(finite: series.samples.last?.value), "labels": .object(series.labels)]
        case .range(let samples):
            let series = samples.series[index]
            let points = zip(samples.times, series.values).map { JSON.array([.integer($0), JSON(finite: $1)]) }
            var entry: JSONObject = ["name": name, "labels": .object(series.labels), "points": .array(points)]
            // Its points have null both for no sample and for one that is no number.
            if series.values.last(where: { $0 != nil })??.isFinite == false { entry["endsInNaN"] = true }
            return entry
        }
    }
}

extension Reading {
    /// `value` is the first series now. One that has stopped gives null, and not its last value from long ago.
    ///
    /// A query that is refused must not hide a fault that another shows, so the rest come with a warning.
    init(_ answers: [PrometheusAnswer], areRanges: Bool) throws {
        let refusals = answers.compactMap { if case .refused(let error) = $0.result { error } else { nil } }
        if let first = refusals.first, refusals.count == answers.count { throw first }
        let ranges = answers.compactMap { if case .range(let samples) = $0.result { samples } else { nil } }
        try RangeSamples.checkSize(
            series: ranges.map(\.series.count).reduce(0, +), times: ranges.map(\.times.count).max() ?? 0)
        let onlyLabel = Set(answers.flatMap(\.labels).flatMap(\.keys)).only
        let entries = answers.flatMap { $0.entries(onlyLabel: onlyLabel) }
        let first = areRanges ? entries.first?["points"]?.array?.last?[1] : entries.first?["value"]
        self.init(
            value: ["value": first ?? .null, areRanges ? "series" : "items": .array(entries)],
            warning: answers.lazy.compactMap(\.warning).first)
    }
}

extension JSON {
    /// NaN and the infinities become null.
    fileprivate init(finite number: Double?) { self.init(number.flatMap { $0.isFinite ? $0 : nil }) }
}
