import VitrineFormats
import VitrineJSON
import VitrineSupport

extension Subcommand {
    static var display: Subcommand {
        Subcommand(
            name: "display", usage: "[ACTION …]", operands: 0...Int.max,
            summary: "Lists, pairs and steers the kiosk screens.",
            details: "Actions, in which NAME may be '*' for every display:\n"
                + table(DisplayAction.all.map { ("\($0.name) \($0.usage)", $0.summary) }),
            options: [.url, .data]
        ) { invocation in
            let name = invocation.operands.first ?? "list"
            guard let action = DisplayAction.all.first(where: { $0.name == name }) else {
                let meant = ["unpair", "remove", "delete"].contains(name) ? "revoke" : name
                let advice = Suggestion.advice(for: meant, among: DisplayAction.all.map(\.name), called: "actions")
                throw UsageError("unknown action \(Suggestion.quoted(name)); \(advice)")
            }
            let operands = try action.operands(from: Array(invocation.operands.dropFirst()))
            let remote = try Remote(invocation)
            let (method, path, body) = action.request(operands)
            let reply = try remote.send(remote.request(method, "/api/displays" + path, body: body), for: invocation)
            guard let json = try? JSON(parsing: reply.body) else { return }
            if let displays = json.array { Console.print(listing(displays)) }
            if let route = json["startRoute"]?.string { Console.print(remote.url + route.onOneLine) }
        }
    }

    private static func listing(_ displays: [JSON]) -> String {
        guard !displays.isEmpty else { return "No display is paired. Open /kiosk on a screen to get its code." }
        let rows = displays.map { display in
            let lastSeen = display["lastSeen"]?.int.map { "last seen \(DateText.iso($0))" } ?? "never seen"
            let state = display["online"] != true ? lastSeen : display["paused"] == true ? "paused" : "online"
            let cover = display["cover"]?.string.map { ", under a \($0)" } ?? ""
            let route = (display["route"]?.string ?? "nothing is due") + (display["online"] == true ? cover : "")
            return [display["name"]?.string, state, display["playlist"]?.string, route]

        }
        return Console.table(["NAME", "STATE", "PLAYLIST", "ROUTE"], rows)
    }
}
