import Testing
import VitrineClient
import VitrineFlow
import VitrineJSON
import VitrineSupport
import VitrineTesting

/// A wall in front of a scripted Prometheus. `up{job="…"}` lists hosts, and any other query gives `figure`.
final class Fleet {
    static let variables = """
        {job: {options: [node, edge]}, host: {source: {<<: *prom, query: 'up{job="$job"}'}, field: instance,
          multiple: true, all: true}}
        """
    static let load = #"source: {<<: *prom, query: 'load{instance=~"$host"}'}"#

    let test: TestWall
    var hosts = ["node": ["a", "b", "c"], "edge": ["e"]]
    var isListingDown = false
    var figure: (String) -> Double = { _ in 1 }

    /// `board` has the keys of the board `fleet`.
    init(_ board: String, more: String = "", now: String = "2026-03-20T12:00Z", setUp: (Fleet) -> Void = { _ in })
        throws
    {
        test = try TestWall("boards: []", now: time(now))
        test.web.respond = { [weak self] in self?.answer($0) }
        setUp(self)
        try configure(board, more: more)
    }

    convenience init(widgets: String..., variables: String = Fleet.variables, keys: String = "") throws {
        try self.init(
            "variables: \(variables), widgets: [\(widgets.map { "{\($0)}" }.joined(separator: ", "))], \(keys)")
    }

    func configure(_ board: String, more: String = "") throws {
        try test.configure(
            """
            {x-prom: &prom {type: prometheus, url: "http://test", every: 10s}, timezone: Europe/Berlin, \(more)
              boards: [{id: fleet, \(board)}]}
            """)
    }

    func open(_ query: String = "") -> HeadlessClient { test.open(Route(parsing: "/boards/fleet?" + query) ?? "/") }

    var asked: [[String: String]] { test.web.sent.map(Self.parameters) }

    /// Those of widgets.
    var queries: [String] { asked.compactMap { $0["query"] }.filter { !$0.hasPrefix("up{") } }

    func send(_ name: String, _ value: JSON, from client: HeadlessClient) throws {
        try client.send(name, value, to: "boardControls")
        test.wait(.zero)
    }

    func choose(_ variable: String, _ values: JSON, in client: HeadlessClient) throws {
        try send("choose", ["variable": .string(variable), "values": values], from: client)
    }

    private static func parameters(of request: ClientRequest) -> [String: String] {
        let query = request.body.map { String(decoding: $0, as: UTF8.self) } ?? WebURL(request.url)?.query
        return Route(parsing: "/?" + (query ?? ""))?.query ?? [:]
    }

    private func answer(_ request: ClientRequest) -> JSON? {
        let parameters = Self.parameters(of: request)
        guard let query = parameters["query"] else { return .none }
        let listed = hosts.first { query == "up{job=\"\($0.key)\"}" }?.value
        guard listed == nil || !isListingDown else { return .none }
        let sample: JSON = [JSON(parameters["end"].flatMap { Int($0) } ?? 0), .string("\(figure(query))")]
        let result = (listed ?? ["a"]).map { host -> JSON in
            [
                "metric": ["instance": .string(host)],
                parameters["end"] == nil ? "value" : "values": parameters["end"] == nil ? sample : [sample],
            ]
        }
        return ["status": "success", "data": ["resultType": "vector", "result": .array(result)]]
    }
}

extension HeadlessClient {
    var widgetIDs: [String] { scenes.filter { $0.id.hasPrefix("widget:") }.map { String($0.id.dropFirst(7)) } }

    func controls(_ name: String) throws -> JSON { try output(name, of: "boardControls") }

    /// What each picker says.
    var chosen: [JSON] { get throws { try controls("variables").each("text") } }
    var notices: [String] { get throws { try controls("notices").array?.compactMap(\.string) ?? [] } }
}

/// The error lines of a file, without its name.
func problems(in yaml: String) -> [String] {
    do {
        _ = try TestWall(yaml)
        return []
    } catch {
        return "\(error)".split(separator: "\n").map { String($0.trimmingPrefix("test.yaml:")) }
    }
}
