import Testing
import VitrineClient
import VitrineConfig
import VitrineFlow
import VitrineFormats
import VitrineJSON
import VitrineSupport
import VitrineTesting

@testable import VitrineDashboard
@testable import VitrineWidgets

/// A dashboard, `d`, on a wall in front of a scripted Prometheus, with a viewer.
struct Played {
    /// Labels, and the figures of the last steps. An instant query gets the last.
    typealias Series = (labels: JSONObject, figures: [Double?])

    static let usualSettings = "prometheus: {url: 'http://test'}"
    /// Any other query gives one series of ones.
    static let answers: [String: [Series]] = [
        "cpu": [(["pod": "a"], [1, 5, 3]), (["pod": "b"], [10, 20, 60])],
        "mem": [(["pod": "b"], [200]), (["pod": "c"], [300])],
        "info": [(["__name__": "info", "version": "1.10", "port": "9100"], [1])],
        "counter": [([:], [5, 8, 2, 4])], "nan": [([:], [7, .nan])], "stopped": [([:], [1, nil, nil])], "none": [],
        "buckets": [(["le": "1"], [2]), (["le": "+Inf"], [5])],
    ]

    let test: TestWall
    let loaded: LoadedConfiguration
    let client: HeadlessClient

    /// One panel, whose id is 1. `keys` are its others.
    init(_ type: String, _ keys: String, variables: String = "", settings: String = usualSettings, more: String = "")
        throws
    {
        let panel = #"{"id": 1, "type": "\#(type)", \#(keys)}"#
        try self.init(
            dashboard: #""panels": [\#(panel)], "templating": {"list": [\#(variables)]}"#, settings: settings,
            more: more)
    }

    init(dashboard keys: String, settings: String = usualSettings, more: String = "") throws {
        test = try TestWall("boards: []", now: time("2026-03-20T12:00Z"))
        test.web.respond = Self.answer
        loaded = try Self.load(
            ["d": #"{"time": {"from": "now-1h", "to": "now"}, \#(keys)}"#], settings: settings, more: more)
        test.wall.apply(loaded.value.wall, redactor: loaded.redactor)
        client = test.open("/boards/d")
        test.wait(.zero)
    }

    /// By the files' paths, without their ending.
    static func load(_ files: KeyValuePairs<String, String>, settings: String = usualSettings, more: String = "") throws
        -> LoadedConfiguration
    {
        let file = ConfigFile(
            name: "test.yaml", directory: "/", text: "{grafana: {dashboards: d, \(settings)}, \(more)}")
        return try ConfigurationLoader(file, environment: ["SECRET": "hunter2"], registry: .stock()).load(
            files.map { name, json in
                var text = DashboardText(origin: "/\(name).json", names: name.split(separator: "/").map(String.init))
                text.bytes = Array(json.utf8)
                return text
            })
    }

    subscript(path: FieldPath) -> JSON { (try? client.state("d.1", path)) ?? .null }

    var unsupported: [String] { loaded.value.wall.boards.flatMap(\.widgets).flatMap(\.notes.unsupported) }
    var asked: [[String: String]] { test.web.sent.map(Self.parameters) }
    var queries: [String] { asked.compactMap { $0["query"] } }

    /// As `/data?format=csv` has it, with ` / ` between the lines and without the columns of times.
    var data: String {
        get throws {
            let widget = try #require(test.wall.widget("d.1"))
            let bytes = try test.result(
                of: widget.export(as: "text") { dataset, order in
                    let columns = dataset.columns.filter { $0.kind != .time }
                    let rows = (order ?? Array(dataset.rows)).map { row in columns.map { $0[row].json.wholeText } }
                    let lines = [columns.map(\.name)] + rows.filter { !$0.joined().isEmpty }
                    return Array(lines.map { $0.joined(separator: ",") }.joined(separator: " / ").utf8)
                })
            return String(decoding: bytes, as: UTF8.self)
        }
    }

    /// The colour that the page gives a figure of that format.
    func color(of figure: Double, in path: FieldPath = "data.format") -> String? {
        self[path]["mappings"]?.array?.first { mapping in
            mapping["color"] != .none
                && mapping["numbers"]?.array?.contains {
                    ($0["low"]?.double ?? -.infinity) <= figure && figure <= $0["high"]?.double ?? .infinity
                } == true
        }?["color"]?.string
    }

    private static func parameters(of request: ClientRequest) -> [String: String] {
        Route(parsing: "/?" + (WebURL(request.url)?.query ?? ""))?.query ?? [:]
    }

    private static func answer(_ request: ClientRequest) -> JSON? {
        if request.url.contains("/label/") { return ["status": "success", "data": ["web-10.x", "web-2.x", "db"]] }
        let asked = parameters(of: request)
        let (end, step) = (asked["end"].flatMap { Int($0) }, asked["step"].flatMap { Int($0) } ?? 0)
        let result = (answers[asked["query"] ?? ""] ?? [([:], [1])]).map { labels, figures -> JSON in
            let samples = figures.enumerated().compactMap { index, figure in
                figure.map {
                    [.integer((end ?? 0) - (figures.count - 1 - index) * step), .string($0.isNaN ? "NaN" : "\($0)")]
                        as JSON
                }
            }
            return end == nil
                ? ["metric": .object(labels), "value": samples.last ?? .null]
                : ["metric": .object(labels), "values": .array(samples)]
        }
        return [
            "status": "success", "data": ["resultType": end == nil ? "vector" : "matrix", "result": .array(result)],
        ]
    }
}

/// A panel's `targets`, named A, B and so on, each with those further keys.
func targets(_ queries: String..., keys: String = #""legendFormat": "{{pod}}""#) -> String {
    let all = zip("ABCDEF", queries).map { #"{"refId": "\#($0)", "expr": \#(JSON.string($1).text), \#(keys)}"# }
    return #""targets": [\#(all.joined(separator: ", "))]"#
}

let asTable = #""format": "table", "instant": true"#
