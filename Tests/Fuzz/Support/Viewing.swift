import VitrineConfig
import VitrineDashboard
import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineSources
import VitrineTesting

@testable import VitrineBoards
@testable import VitrineFormats
@testable import VitrineWidgets

/// A configuration's boards on a wall in virtual time, with a viewer.
struct Viewing {
    /// These ask nothing but the scripted web, so that no input can have a socket opened or a program run.
    private static let scriptedSources = ["http", "prometheus", "docker", "alertmanager", "weather"]

    let test: TestWall
    let client: HeadlessClient

    /// `replies` are by a part of their address. Text is sent as it is written.
    init(_ wall: WallDefinition, redactor: Redactor, at route: Route = "/", replies: JSONObject) throws {
        test = try TestWall("boards: []")
        test.web.intercept = { request in
            replies.first { request.url.contains($0.key) }.map {
                .init(status: 200, body: $0.value.string.map { Array($0.utf8) } ?? $0.value.bytes, url: request.url)
            }
        }
        test.wall.apply(wall, redactor: redactor)
        client = test.open(route)
    }

    /// Nil if it has errors, or sources that cannot be scripted.
    init?(yaml: String, at route: Route = "/", replies: JSONObject) throws {
        var registry = Registry.basic
        registry.sources.types.removeAll { !Self.scriptedSources.contains($0.name) }
        var runsJQ = false
        let read = try? ConfigFile(name: "fuzz.yaml", directory: "/", text: yaml).decode(environment: [:]) { keys in
            runsJQ = keys.fingerprint.text.contains(#""jq""#)
            return Configuration(keys, registry: registry)
        }
        guard let read, !runsJQ else { return nil }
        try self.init(read.value.wall, redactor: read.redactor, at: route, replies: replies)
    }

    /// Checks what every widget shows and exports, and that the viewer leaves nothing behind.
    func finish() throws {
        for widget in test.wall.widgets {
            let card = widget.card(for: widget.state).json
            try expect(card.isFinite, "every figure on a card is finite")
            try expect(widget.report.isFinite, "every figure in a report is finite")
            let health = card["health"] ?? .null
            try expect(health["error"]?.string == nil || health["level"] != "ok", "a widget with an error is not well")
            try expect(card["data"]?.links.allSatisfy(\.isWebLink) != false, "a link runs no script")
            let export = widget.export(as: "fuzz") { dataset, order in
                JSON.object(dataset.json(in: order)).isFinite ? dataset.csv(in: order) : []
            }
            try expect((try? test.result(of: export))?.isEmpty != true, "every figure in an export is finite")
        }
        _ = client.scenes
        client.close()
        try expect(client.coordinatorCount == 0, "a viewer leaves nothing alive")
        // A wall is made to last, and holds its widgets until a reload takes them away.
        try test.configure("boards: []")
    }
}

extension TestWall {
    fileprivate func result(of export: Single<[UInt8]>) throws -> [UInt8]? {
        var outcome: Result<[UInt8], any Error>?
        let subscription = export.subscribe { outcome = $0 }
        wait(.zero)
        subscription.dispose()
        return try outcome?.get()
    }
}

extension JSON {
    fileprivate var links: [String] { ["link", "url"].compactMap { self[$0]?.string } + children.flatMap(\.links) }
}

extension String {
    fileprivate var isWebLink: Bool { ["http://", "https://", "/"].contains(where: lowercased().hasPrefix) }
}
