import Testing
import VitrineJSON
import VitrineSources

struct PrometheusSourceTests {
    let world = VirtualSources()

    private func read(_ type: String, _ result: String, keys: String = "") throws -> Reading {
        world.answer(#"{"status": "success", "data": {"resultType": "\#(type)", "result": \#(result)}}"#)
        return try read(keys: keys)
    }

    private func read(keys: String = "") throws -> Reading {
        let source = try world.source(
            "type: prometheus, url: 'http://localhost/prom/?org=1', query: 'a{b=\"c&d\"} + 1', \(keys)")
        source.keepFresh().dispose()
        return source.reading
    }

    @Test func aVectorBecomesItemsNamedByWhatTellsThemApart() throws {
        let result = """
            [{"metric": {"job": "node", "host": "b"}, "value": [1.5, "1e3"]},
             {"metric": {"job": "node", "host": "a"}, "value": [1.5, "NaN"]}]
            """
        let items: JSON = [
            ["label": "b", "value": 1000, "labels": ["job": "node", "host": "b"]],
            ["label": "a", "value": nil, "labels": ["job": "node", "host": "a"]],
        ]
        #expect(try read("vector", result).value == ["value": 1000, "items": items])
        #expect(
            world.requests.map(\.url) == [
                "http://localhost/prom/api/v1/query?org=1&query=a%7Bb%3D%22c%26d%22%7D%20%2B%201"
            ])
    }

    @Test(
        arguments: [
            (#""warnings": ["a is down", "b too"]"#, "The data may be incomplete: a is down (and 1 more)"),
            (#""isPartial": true"#, "The data may be incomplete: not all of its storage answered"),
            (#""infos": ["no counter"]"#, nil), (#""warnings": ["PromQL info: no counter"]"#, nil),
        ] as [(String, String?)])
    func aWarningComesWithTheValueAndAHintDoesNot(members: String, warning: String?) throws {
        world.answer(#"{"status": "success", \#(members), "data": {"resultType": "scalar", "result": [1, "2"]}}"#)
        let reading = try read()
        #expect((reading.value?["value"], reading.warning, reading.error) == (2, warning, nil))
    }

    @Test func aScalarIsTheValue() throws {
        #expect(try read("scalar", #"[1, "2.5"]"#).value?["value"] == 2.5)
    }

    @Test func noSeriesIsUnknownAndNotZero() throws {
        #expect(try read("vector", "[]").value == ["value": nil, "items": []])
    }

    @Test func aRangeKeepsGapsAndNaNAsNull() throws {
        let result = """
            [{"metric": {"host": "{{job}}", "job": "x"},
              "values": [[1699999960, "1"], [1699999980, "+Inf"], [1699999990, "NaN"], [1700000000, "4"], [1e300, "9"]]}]
            """
        let value = try read("matrix", result, keys: "range: 40s, step: 10s, legend: 'on {{ host }}{{none}} {{'").value
        let points = zip(0..., [1, nil, nil, nil, 4] as [JSON]).map {
            JSON.array([.integer(1_699_999_960_000 + $0 * 10_000), $1])
        }
        #expect(value?["value"] == 4)
        #expect(value?["series"]?[0]?["name"] == "on {{job}} {{")
        #expect(value?["series"]?[0]?["points"] == .array(points))
        #expect(world.requests.first?.url.hasSuffix("&start=1699999960&end=1700000000&step=10") == true)
    }

    @Test func aSeriesThatHasStoppedHasNoCurrentValue() throws {
        let value = try read("matrix", #"[{"metric": {}, "values": [[1699999400, "1"]]}]"#, keys: "range: 1h").value
        #expect(value?["value"] == .some(.null))
        #expect(value?["series"]?[0]?["points"]?.array?.count == 241)
    }

    @Test func tooManySeriesAreRefusedBeforeTheirGapsAreFilled() throws {
        let result = "[" + repeatElement(#"{"metric": {}, "values": []}"#, count: 2000).joined(separator: ",") + "]"
        #expect(try read("matrix", result, keys: "range: 1h").error?.contains("2000 series") == true)
    }

    @Test func histogramsSayHowToGetNumbers() throws {
        let reading = try read("vector", #"[{"metric": {}, "histogram": [1, {}]}]"#)
        #expect(reading.error?.contains("histogram_quantile") == true)
    }

    @Test(arguments: [
        (400, #"{"status": "error", "error": "parse error"}"#, "Prometheus refused the query: parse error"),
        (401, "Unauthorized", "status 401"), (200, "<html>", "not from Prometheus"),
    ])
    func aFailureNamesItsCause(status: Int, body: String, cause: String) throws {
        world.answer(body, status: status)
        #expect(try read().error?.contains(cause) == true)
    }
}
