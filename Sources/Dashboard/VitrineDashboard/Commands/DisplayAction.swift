import VitrineJSON
import VitrineSupport

/// One thing that `vitrine display` can do, as the request that does it.
struct DisplayAction {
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
            command(
                "show", "NAME ROUTE [TIME]", keys: ["show", "for"],
                "Shows a route or a board, for a time or until resumed."),
            command(
                "message", "NAME TEXT [TIME]", keys: ["message", "for"], "Shows a message, for a minute if unset."),
            command("pause", "NAME", keys: [], "Stays on what it shows."),
            command("resume", "NAME", keys: [], "Returns to its playlist."),
            command("next", "NAME", keys: [], "Moves on now."),
            command("reload", "NAME", keys: [], "Reloads its page."),
            DisplayAction(name: "revoke", usage: "NAME", summary: "Unpairs it at once.") { ("DELETE", path($0), nil) },
        ]
    }

    func operands(from words: [String]) throws -> [String] {
        // A screen shows its code in two halves.
        let isSplit = name == "pair" && words.count > 2 && words.prefix(2).allSatisfy { $0.count == 3 }
        let operands = isSplit ? [words[0] + words[1]] + words.dropFirst(2) : words
        let wanted = usage.split(separator: " ")
        let hasTime = wanted.last == "[TIME]" && operands.count == wanted.count
        guard (wanted.count { !$0.hasPrefix("[") }...wanted.count).contains(operands.count),
            !hasTime || operands.last.flatMap(Duration.init(written:)) != nil
        else {
            throw UsageError(
                "usage: vitrine display \(name) \(usage)\(wanted.contains("[TIME]") ? ", with a TIME such as 5m" : "")"
                    + "; put quotes around text with spaces.")
        }
        return operands
    }

    private static func command(_ name: String, _ usage: String, keys: [String], _ summary: String) -> DisplayAction {
        DisplayAction(name: name, usage: usage, summary: summary) { operands in
            let body = keys.isEmpty ? ["action": .string(name)] : object(keys, Array(operands.dropFirst()))
            return ("POST", path(operands) + "/commands", body)
        }
    }

    private static func path(_ operands: [String]) -> String { "/" + PercentCoding.encode(operands.first ?? "") }

    private static func object(_ keys: [String], _ values: [String]) -> JSON {
        var object = JSONObject()
        for (key, value) in zip(keys, values) { object[key] = .string(value) }
        return .object(object)
    }
}
