import VitrineClient
import VitrineJSON
import VitrineLoop
import VitrineSupport

/// The answer to a query, and the values that widgets take from it.
struct PrometheusReply {
    private struct Series {
        let labels: JSONObject
        /// Each is `[seconds, "value"]`.
        let samples: [JSON]

        var identity: [String: String?] {
            Dictionary(labels.keys.map { ($0, labels[$0]?.string) }) { first, _ in first }
        }
    }

    /// Filling gaps multiplies a small reply, so the result has a bound of its own.
    private static let mostPoints = 250_000

    /// In bytes.
    let size: Int
    /// Why it may lack some of the data.
    let warning: String?
    private let bulk: Bulk<[Series]>?
    /// In the order given, which `sort` and `topk` make meaningful.
    private let series: [Series]

    init(_ response: ClientResponse, at now: Timestamp) throws {
        let reply = try? JSON(parsing: response.body)
        if reply?["status"] == "error", let cause = reply?["error"]?.string {
            throw SourceError(
                "Prometheus refused the query: \(cause)", retryAfter: response.failure(at: now).retryAfter)
        }
        guard response.isSuccess else { throw response.failure(at: now) }
        guard let type = reply?["data"]?["resultType"]?.string, let result = reply?["data"]?["result"] else {
            throw SourceError("The reply is not from Prometheus. Check that \"url\" is its address.")
        }
        guard type != "string" else { throw SourceError("The query gives text. Write one that gives numbers.") }
        series = type == "scalar" ? [Series(labels: [:], samples: [result])] : try (result.array ?? []).map(Self.series)
        (size, warning, bulk) = (response.body.count, Self.warning(in: reply), result.isSmall ? nil : Bulk(series))
    }

    var isEmpty: Bool { series.isEmpty }

    /// The grid that the samples lie on. Some servers round a range to multiples of its step, to cache it.
    func grid(askedFor grid: StepGrid) -> StepGrid {
        series.lazy.compactMap { $0.samples.first?[0]?.double }.first.map(grid.shifted) ?? grid
    }

    func instantValue(legend: Legend) -> JSON {
        let items = zip(series, legend.names(for: series.map(\.labels))).map { series, name -> JSON in
            ["label": .string(name), "value": Self.number(in: series.samples.last), "labels": .object(series.labels)]
        }
        return ["value": items.first?["value"] ?? .null, "items": .array(items)]
    }

    /// `value` is the first series now. One that has stopped gives null, and not its last value from long ago.
    ///
    /// The last points come from `present`, the reply to an instant query, if there is one.
    func rangeValue(on grid: StepGrid, endingWith present: PrometheusReply? = nil, legend: Legend) throws -> JSON {
        let times = grid.times
        let current = present?.series ?? []
        let lastSamples = Dictionary(current.map { ($0.identity, $0.samples) }) { first, _ in first }
        let known = Set(series.map(\.identity))
        let series =
            series + current.filter { !known.contains($0.identity) }.map { Series(labels: $0.labels, samples: []) }
        guard series.count * times.count <= Self.mostPoints else {
            throw SourceError(
                "The query gives \(series.count) series, too many to chart. Narrow it with sum by (…) or topk.")
        }
        let lines = zip(series, legend.names(for: series.map(\.labels))).map { series, name -> JSON in
            var values = [JSON](repeating: .null, count: times.count)
            for sample in series.samples {
                if let index = sample[0]?.double.flatMap(grid.index) { values[index] = Self.number(in: sample) }
            }
            if present != nil { values[times.count - 1] = Self.number(in: lastSamples[series.identity]?.last) }
            let points = zip(times, values).map { JSON.array([.integer($0), $1]) }
            return ["name": .string(name), "labels": .object(series.labels), "points": .array(points)]
        }
        return ["value": lines.first?["points"]?.array?.last?[1] ?? .null, "series": .array(lines)]
    }

    /// Hints, such as that a metric may be no counter, are no warnings, though some versions list them so.
    private static func warning(in reply: JSON?) -> String? {
        let warnings = (reply?["warnings"]?.array ?? []).compactMap(\.string).filter { !$0.hasPrefix("PromQL info:") }
        // VictoriaMetrics has a flag for a storage node that did not answer.
        let cause = warnings.first ?? (reply?["isPartial"] == true ? "not all of its storage answered" : nil)
        return cause.map {
            "The data may be incomplete: \($0)" + (warnings.count > 1 ? " (and \(warnings.count - 1) more)" : "")
        }
    }

    private static func series(from result: JSON) throws -> Series {
        guard let samples = result["values"]?.array ?? result["value"].map({ [$0] }) else {
            throw SourceError("The query gives histograms. Turn them into numbers, as histogram_quantile does.")
        }
        return Series(labels: result["metric"]?.object ?? [:], samples: samples)
    }

    /// NaN and the infinities become null.
    private static func number(in sample: JSON?) -> JSON {
        JSON(sample?[1]?.string.flatMap { Double($0) }.flatMap { $0.isFinite ? $0 : nil })
    }
}
