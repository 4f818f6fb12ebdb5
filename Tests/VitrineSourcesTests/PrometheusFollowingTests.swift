import Testing
import VitrineClient
import VitrineJSON
import VitrineRx
import VitrineSources

/// A Prometheus whose series are functions of the time, in seconds from the tests' epoch.
private final class Server {
    let world = VirtualSources()
    var series: [String: (Int) -> Double?] = ["a": { Double($0) }, "b": { Double($0 % 7) }]
    var isDown = false
    var warnings: JSON = []
    private(set) var asked: [[String: String]] = []
    private var running: (any Disposable)?

    init() { world.reply = { [unowned self] in answer($0) } }

    deinit { running?.dispose() }

    func start(_ keys: String, query: String = "query: q") throws -> LiveSource {
        let source = try world.source("type: prometheus, url: 'http://localhost', \(query), \(keys)")
        running = source.keepFresh()
        return source
    }

    func wait(_ seconds: Int) { world.time.advanceTo(world.time.clock + seconds) }

    func fail(for seconds: Int) {
        isDown = true
        wait(seconds)
        isDown = false
    }

    /// What a server that has just started makes of the same.
    func fresh(_ keys: String) throws -> JSON? {
        let other = Server()
        (other.series, other.world.wallClockOffset) = (series, world.time.clock * 1000)
        return try other.start(keys).reading.value
    }

    var sampleCounts: [Int] { asked.map { Self.times(for: $0).count } }

    private static func times(for asked: [String: String]) -> [Int] {
        let numbers = asked.compactMapValues { Int($0) }
        guard let start = numbers["start"], let end = numbers["end"] else { return [numbers["time"] ?? epoch] }
        return Array(stride(from: start, through: end, by: numbers["step"] ?? 1))
    }

    private static let epoch = VirtualSources.epoch / 1000

    private func answer(_ request: ClientRequest) -> Single<ClientResponse> {
        let pairs = (WebURL(request.url)?.query ?? "").split(separator: "&").map {
            $0.split(separator: "=").map(String.init)
        }
        asked.append(Dictionary(uniqueKeysWithValues: pairs.map { ($0[0], $0[1]) }))
        let (parameters, isRange) = (asked[asked.count - 1], request.url.contains("query_range"))
        guard !isDown else { return .just(ClientResponse(status: 503, body: [])) }
        guard parameters["query"] != "bad" else {
            return .just(
                ClientResponse(status: 400, body: (["status": "error", "error": "parse error"] as JSON).bytes))
        }
        let result = series.sorted { $0.key < $1.key }.compactMap { name, figure -> JSON? in
            let samples = Self.times(for: parameters).compactMap { time in
                figure(time - Self.epoch).map { [.integer(time), .string("\($0)")] as JSON }
            }
            return samples.first.map {
                ["metric": ["host": .string(name)], isRange ? "values" : "value": isRange ? .array(samples) : $0]
            }
        }
        let data: JSON = ["resultType": isRange ? "matrix" : "vector", "result": .array(result)]
        return .just(ClientResponse(body: (["status": "success", "warnings": warnings, "data": data] as JSON).bytes))
    }
}

struct PrometheusFollowingTests {
    private let server = Server()

    @Test(arguments: [5, 1, 30])
    func aRangeThatWasAppendedToEqualsAFreshOne(every: Int) throws {
        let keys = "range: 20m, step: 5s, every: \(every)s"
        let (source, server) = (try server.start(keys), server)
        let changes: [(String, () -> Void)] = [
            ("new points", {}),
            ("a late sample", { server.series["a"] = { $0 == 20 ? -1 : Double($0) } }),
            ("a new series", { server.series["aa"] = { $0 > 100 ? 1 : nil } }),
            ("a series that stops", { server.series["b"] = { $0 > 170 ? nil : Double($0 % 7) } }),
            ("NaN", { server.series["n"] = { _ in .nan } }),
            ("another past", { server.series["a"] = { Double($0) * 2 } }),
            ("a failed fetch", { server.fail(for: 90) }),
            ("a series that has left the range", { server.wait(1500) }),
        ]
        for (name, change) in changes {
            change()
            server.wait(60)
            while source.reading.time != VirtualSources.epoch + server.world.time.clock * 1000 { server.wait(1) }
            #expect(source.reading.value == (try server.fresh(keys)), "\(name)")
        }
        #expect(source.reading.value?["series"]?.array?.map { $0["name"] } == ["a", "aa", "n"])
    }

    @Test func aTenthIsAskedForAgainAndAllOfItEveryTenMinutes() throws {
        let source = try server.start("range: 20m, step: 5s, every: 5s")
        server.series["a"] = { $0 == -300 ? 99 : Double($0) }
        server.wait(595)
        #expect(server.sampleCounts == [241] + Array(repeating: 26, count: 119))
        server.wait(5)
        #expect(source.reading.value?["series"]?[0]?["points"]?[60]?[1] == 99)
    }

    @Test func theFigureIsForNowBetweenStepsAtOneRequestAFetch() throws {
        server.world.wallClockOffset = 40_000
        let source = try server.start("range: 24h, step: 2m, every: 10s")
        let first = server.asked.count
        for tick in 1...30 {
            server.wait(10)
            #expect(source.reading.value?["value"] == .integer(40 + tick * 10))
            #expect(
                source.reading.value?["series"]?[0]?["points"]?.array?.count == (tick.isMultiple(of: 12) ? 721 : 722))
        }
        #expect(server.asked.count == first + 30)
        #expect(server.asked.compactMap { $0["start"].flatMap { Int($0) } }.allSatisfy { $0.isMultiple(of: 120) })
    }

    @Test func aPartialAnswerIsNotBuiltOn() throws {
        server.warnings = ["a store is down"]
        let source = try server.start("range: 20m, step: 5s, every: 5s")
        server.warnings = []
        server.wait(5)
        #expect((server.sampleCounts, source.reading.warning) == ([241, 241], nil))
    }

    @Test(arguments: ["'topk(3, x @ end())'", "'running_sum(x)'"])
    func aQueryThatDependsOnTheEndsOfItsRangeIsAskedWhole(query: String) throws {
        _ = try server.start("range: 20m, step: 5s, every: 7s", query: "query: \(query)")
        server.wait(7)
        #expect(server.sampleCounts == [241, 241])
        #expect(server.asked.last?["end"] == "1700000007")
    }

    @Test func severalQueriesComeTogetherUnderTheirNames() throws {
        let queries = "queries: [{query: q, legend: 'in {{host}}'}, {query: r, name: Out}, {query: s}]"
        let items = try server.start("", query: queries).reading.value?["items"]?.array ?? []
        #expect(items.map { $0["label"] } == ["in a", "in b", "Out a", "Out b", "C a", "C b"])
        #expect(items.map { $0["query"] } == ["A", "A", "Out", "Out", "C", "C"])
    }

    @Test func aRefusedQueryLeavesTheOthersWithAWarning() throws {
        let reading = try server.start("range: 1m", query: "queries: [{query: bad}, {query: q}]").reading
        #expect(reading.value?["series"]?.array?.count == 2)
        #expect(reading.warning == "Query A has no data. Prometheus refused the query: parse error")
    }
}
