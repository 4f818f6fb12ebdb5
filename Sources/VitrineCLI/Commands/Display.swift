import VitrineConfig
import VitrineData
import VitrineJSON

extension Subcommand {
    static var display: Subcommand {
        Subcommand(
            name: "display", usage: "[ACTION …]", operands: 0...4,
            summary: "Lists, pairs and steers the kiosk screens.",
            details: "Actions, in which NAME may be '*' for every display:\n"
                + table(DisplayAction.all.map { ("\($0.name) \($0.usage)", $0.summary) }),
            options: [.url, .data]
        ) { invocation in
            let name = invocation.operands.first ?? "list"
            guard let action = DisplayAction.all.first(where: { $0.name == name }) else {
                let advice = Suggestion.advice(for: name, among: DisplayAction.all.map(\.name), called: "actions")
                throw UsageError("unknown action \(Suggestion.quoted(name)); \(advice)")
            }
            let operands = Array(invocation.operands.dropFirst())
            let wanted = action.usage.split(separator: " ")
            guard (wanted.count { !$0.hasPrefix("[") }...wanted.count).contains(operands.count) else {
                throw UsageError("usage: vitrine display \(action.name) \(action.usage)")
            }
            let remote = try Remote(invocation)
            let (method, path, body) = action.request(operands)
            let reply = try remote.send(remote.request(method, "/api/displays" + path, body: body), for: invocation)
            guard let json = try? JSON(parsing: reply.body) else { return }
            if let displays = json.array { Console.print(listing(displays)) }
            if let route = json["startRoute"]?.string { Console.print(remote.url + route.printable) }
        }
    }

    private static func listing(_ displays: [JSON]) -> String {
        guard !displays.isEmpty else { return "No display is paired. Open /kiosk on a screen to get its code." }
        let rows = displays.map { display in
            let lastSeen = display["lastSeen"]?.int.map { "last seen \(DateText.iso($0))" } ?? "never seen"
            let state = display["online"] != true ? lastSeen : display["paused"] == true ? "paused" : "online"
            return [display["name"]?.string, state, display["playlist"]?.string, display["route"]?.string]
                .map { ($0 ?? "").printable }
        }
        let lines = [["NAME", "STATE", "PLAYLIST", "ROUTE"]] + rows
        let widths = (0..<4).map { column in lines.map { $0[column].count }.max() ?? 0 }
        return lines.map {
            zip($0, widths).map { $0 + String(repeating: " ", count: $1 + 2 - $0.count) }.joined().stripped
        }
        .joined(separator: "\n")
    }
}

private struct DisplayAction {
    let name: String
    let usage: String
    let summary: String
    /// Gets as many operands as `usage` allows.
    let request: ([String]) -> (method: String, path: String, body: JSON?)

    static var all: [DisplayAction] {
        [
            DisplayAction(name: "list", usage: "", summary: "Lists them. This is the default.") { _ in ("GET", "", nil)
            },
            DisplayAction(name: "pair", usage: "CODE NAME [PLAYLIST]", summary: "Pairs the screen that shows CODE.") {
                ("POST", "", object(["code", "name", "playlist"], $0))
            },
            DisplayAction(name: "add", usage: "NAME [PLAYLIST]", summary: "Prints a start URL, which needs no cookie.")
            {
                ("POST", "", object(["name", "playlist"], $0))
            },
            command("rename", "NAME NEW-NAME", keys: ["name"], "Renames it."),
            command("assign", "NAME PLAYLIST", keys: ["playlist"], "Gives it a playlist, or one board."),
            command("show", "NAME ROUTE [TIME]", keys: ["show", "for"], "Shows a route, for a time or until resumed."),
            command(
                "message", "NAME TEXT [TIME]", keys: ["message", "for"], "Shows a message, for a minute if unset."),
            command("pause", "NAME", keys: [], "Stays on what it shows."),
            command("resume", "NAME", keys: [], "Returns to its playlist."),
            command("next", "NAME", keys: [], "Moves on now."),
            command("reload", "NAME", keys: [], "Reloads its page."),
            DisplayAction(name: "revoke", usage: "NAME", summary: "Unpairs it at once.") { ("DELETE", path($0), nil) },
        ]
    }

    private static func command(_ name: String, _ usage: String, keys: [String], _ summary: String) -> DisplayAction {
        DisplayAction(name: name, usage: usage, summary: summary) { operands in
            let body = keys.isEmpty ? ["action": .string(name)] : object(keys, Array(operands.dropFirst()))
            return ("POST", path(operands) + "/commands", body)
        }
    }

    private static func path(_ operands: [String]) -> String { "/" + WebURL.encode(operands.first ?? "") }

    private static func object(_ keys: [String], _ values: [String]) -> JSON {
        var object = JSONObject()
        for (key, value) in zip(keys, values) { object[key] = .string(value) }
        return .object(object)
    }
}
