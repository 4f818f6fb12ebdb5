import Testing
import VitrineConfig
import VitrineJSON
import VitrineRx
import VitrineScreens
import VitrineTesting

@testable import VitrineDashboard

extension TestWall {
    static let kioskFile = """
        boards:
          - {id: a, widgets: [{id: errors, type: number, critical: "> 100", takeover: true}]}
          - {id: b, widgets: [{id: slow, type: number, critical: "> 1", takeover: true, for: 30s, stale-after: 1h}]}
          - {id: c, widgets: [{id: api, type: number, history: false, source: {type: http, url: "http://test/", every: 5s}}]}
        playlists:
          lobby: [{board: a, for: 20s}, {board: b, for: 20s}, {board: c, for: 10s}]
        """

    /// Three boards and a playlist of 50 seconds, which is at its start.
    static func forKiosks() throws -> TestWall { try TestWall(kioskFile, replies: ["http://test/": 7]) }

    /// Opens a screen and pairs it.
    func pair(_ name: String, playlist: String = "lobby") throws -> HeadlessClient {
        let screen = open("/kiosk")
        let code = try screen.output("code", of: "pairing")
        try addDisplay(["code": code, "name": .string(name), "playlist": .string(playlist)])
        return screen
    }

    func addDisplay(_ form: JSON) throws {
        _ = try result(of: app.displays.add(DisplayForm(form), by: caller().author))
    }

    func tell(_ name: String, _ command: JSON) throws {
        try result(of: app.displays.send(app.displays.command(from: command), to: name, by: caller().author))
    }

    func report(on name: String) throws -> JSON {
        app.displays.report(on: try #require(app.displays.matching(name).first)).json
    }

    func result<Value>(of single: Single<Value>) throws -> Value {
        var result: Result<Value, any Error>?
        _ = single.subscribe { result = $0 }
        wait(.zero)
        return try #require(result).get()
    }
}

extension HeadlessClient {
    /// The id of the board that is up.
    var board: String? { scenes.first { $0.kind == "board" }.map { String($0.id.dropFirst("board:".count)) } }
}

/// What is wrong with a configuration, as `LINE:COLUMN: message`.
func faults(in yaml: String) -> [String] {
    do {
        _ = try TestWall(yaml)
        return []
    } catch {
        return (error as? ConfigErrors)?.lines.map { String($0.dropFirst("test.yaml:".count)) } ?? ["\(error)"]
    }
}
