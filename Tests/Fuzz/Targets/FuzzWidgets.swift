import VitrineBoards
import VitrineFlow
import VitrineJSON
import VitrineTesting
import VitrineWidgets

/// An object with a board's `widgets` and its other keys in `board`; the `replies` to its sources and `later` ones;
/// `pushes` to each widget; and the viewer's `route` and `inputs`, each as `[scene, name, value]`.
func fuzzWidgets(_ bytes: [UInt8]) throws -> Bool {
    guard let script = try? JSON(parsing: bytes) else { return false }
    var board = script["board"]?.object ?? [:]
    (board["id"], board["widgets"]) = ("main", script["widgets"])
    let file: JSON = ["timezone": "Europe/Berlin", "boards": [.object(board)]]
    let route = script["route"]?.string.flatMap(Route.init(parsing:)) ?? "/"
    guard let viewing = try Viewing(yaml: file.text, at: route, replies: script["replies"]?.object ?? [:]) else {
        return false
    }
    let (test, client) = (viewing.test, viewing.client)
    for values in (script["pushes"]?.array ?? []).compactMap(\.object) {
        for widget in test.wall.widgets { test.push(values, to: widget.id) }
        test.wait(.seconds(1))
    }
    var isTaken = true
    for input in script["inputs"]?.array ?? [] {
        guard let scene = input[0]?.string, let name = input[1]?.string else { continue }
        if (try? client.send(name, input[2] ?? .null, to: scene)) == nil { isTaken = false }
        test.wait(.zero)
    }
    if let later = script["later"] {
        test.web.intercept = { .init(status: 200, body: later.bytes, url: $0.url) }
        test.wait(.seconds(31))
    }
    isTaken = isTaken && test.wall.widgets.allSatisfy { $0.card(for: $0.state).phase == .ready }
    try viewing.finish()
    return isTaken
}
