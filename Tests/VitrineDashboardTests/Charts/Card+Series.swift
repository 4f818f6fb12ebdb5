import VitrineJSON

extension Card {
    /// A source with those keys. `answers` has each query's series: their labels, and a figure for each of the last minutes.
    init(_ widget: String, prometheus keys: String, answers: [String: [(JSON, [Double?])]]) throws {
        let now = time("2026-03-20T12:00Z") / 1000
        try self.init(widget, source: "{type: prometheus, url: 'http://test', \(keys)}") { web in
            web.respond = { request in
                let isRange = request.url.contains("query_range")
                let result = (answers.first { (request.url + "&").contains("query=\($0.key)&") }?.value ?? []).map {
                    labels, figures -> JSON in
                    let samples = figures.enumerated().compactMap { index, figure in
                        figure.map { [.integer(now - 60 * (figures.count - 1 - index)), .string("\($0)")] as JSON }
                    }
                    return [
                        "metric": labels, isRange ? "values" : "value": isRange ? .array(samples) : samples.last ?? nil,
                    ]
                }
                return [
                    "status": "success",
                    "data": ["resultType": isRange ? "matrix" : "vector", "result": .array(result)],
                ]
            }
        }
    }

    /// Of a widget with a figure for each series.
    var figures: [JSON] { (self["data.figures"].array ?? []).map { [$0["name"] ?? nil, $0["value"] ?? nil] } }
}
