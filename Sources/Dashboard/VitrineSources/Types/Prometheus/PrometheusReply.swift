import VitrineClient
import VitrineJSON
import VitrineLoop
import VitrineSupport

/// The answer to a query.
struct PrometheusReply {
    struct Series {
        let labels: JSONObject
        /// Each is `[seconds, "value"]`.
        fileprivate let written: [JSON]

        /// Its last value and that value's milliseconds, as text.
        var lastSample: String {
            let time = written.last?[0]?.double.flatMap { Int(exactly: ($0 * 1000).rounded()) }
            return "\(written.last?[1]?.string ?? "") \(time ?? 0)"
        }

        var samples: some BidirectionalCollection<(seconds: Double, value: Double?)> {
            written.lazy.map { ($0[0]?.double ?? .nan, $0[1]?.string.flatMap { Double($0) }) }
        }
    }

    /// In bytes.
    let size: Int
    /// Why it may lack some of the data.
    let warning: String?
    private let bulk: Bulk<[Series]>?
    /// In the order given, which `sort` and `topk` make meaningful.
    let series: [Series]

    static let stranger = SourceError("The reply is not from Prometheus. Check that \"url\" is its address.")

    /// The body of any of its routes, unless that reports an error.
    static func checked(_ response: ClientResponse, at now: Timestamp) throws -> JSON {
        let reply = try? JSON(parsing: response.body)
        if reply?["status"] == "error", let cause = reply?["error"]?.string {
            throw SourceError(
                "Prometheus refused the query: \(cause)", retryAfter: response.failure(at: now).retryAfter)
        }
        guard response.isSuccess else { throw response.failure(at: now) }
        return reply ?? .null
    }

    init(_ response: ClientResponse, at now: Timestamp) throws {
        let reply = try Self.checked(response, at: now)
        guard let type = reply["data"]?["resultType"]?.string, let result = reply["data"]?["result"] else {
            throw Self.stranger
        }
        guard type != "string" else { throw SourceError("The query gives text. Write one that gives numbers.") }
        series = type == "scalar" ? [Series(labels: [:], written: [result])] : try (result.array ?? []).map(Self.series)
        (size, warning, bulk) = (response.body.count, Self.warning(in: reply), result.isSmall ? nil : Bulk(series))
    }

    /// The grid that the samples lie on. Some servers round a range to multiples of its step, to cache it.
    func grid(askedFor grid: StepGrid) -> StepGrid {
        series.lazy.compactMap { $0.samples.first?.seconds }.first.map(grid.shifted) ?? grid
    }

    /// Hints, such as that a metric may be no counter, are no warnings, though some versions list them so.
    static func warning(in reply: JSON) -> String? {
        let warnings = (reply["warnings"]?.array ?? []).compactMap(\.string).filter { !$0.hasPrefix("PromQL info:") }
        // VictoriaMetrics has a flag for a storage node that did not answer.
        let cause = warnings.first ?? (reply["isPartial"] == true ? "not all of its storage answered" : nil)
        return cause.map {
            "The data may be incomplete: \($0)" + (warnings.count > 1 ? " (and \(warnings.count - 1) more)" : "")
        }
    }

    private static func series(from result: JSON) throws -> Series {
        guard let samples = result["values"]?.array ?? result["value"].map({ [$0] }) else {
            throw SourceError("The query gives histograms. Turn them into numbers, as histogram_quantile does.")
        }
        return Series(labels: result["metric"]?.object ?? [:], written: samples)
    }
}
