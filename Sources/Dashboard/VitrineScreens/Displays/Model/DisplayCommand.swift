import VitrineBoards
import VitrineFlow
import VitrineHTTP
import VitrineJSON
import VitrineSupport
import VitrineWidgets

/// Something that an admin tells a display, in the one form that the API, the page and the command line share.
package enum DisplayCommand: Equatable {
    case rename(String)
    case assign(playlist: String)
    case show(Route, for: Duration?)
    case message(String, for: Duration)
    case pause, resume, next, reload

    private static let keys = ["show", "message", "action", "playlist", "name"]
    private static let actions: KeyValuePairs<String, DisplayCommand> = [
        "pause": .pause, "resume": .resume, "next": .next, "reload": .reload,
    ]
    private static let longestMessage = 500

    init(_ json: JSON, in outline: Wall.Outline) throws(HTTPError) {
        let given = json.object?.map(\.key).filter { $0 != "for" } ?? []
        guard given.count == 1, let key = given.first, Self.keys.contains(key), let text = json[key]?.string else {
            throw HTTPError(400, "A command is an object with one of \(Self.keys.joined(separator: ", ")), as text.")
        }
        let duration = try Self.duration(json["for"], of: key)
        switch key {
        case "name": self = .rename(try Self.name(text))
        case "playlist": self = .assign(playlist: try Self.playlist(text, in: outline))
        case "show":
            // A board's id may have a choice behind it, as in fleet?var-host=a.
            let id = String(text.prefix { $0 != "?" })
            let address = id.isIdentifier ? Destination.board(id).route.description + text.dropFirst(id.count) : text
            guard address.utf8.count <= Route.longest, let route = Route(parsing: address),
                outline.canPlay(Destination(route))
            else {
                let example = outline.everyBoard.items[0].route
                throw HTTPError(
                    400, "A display cannot show \(Suggestion.quoted(text)); give a route such as \(example).")
            }
            let board = outline.boards.first(at: route)
            if let fault = board?.explorer?.fault(in: BoardChoice(route)) {
                throw HTTPError(400, "A display cannot show that choice: \(fault)")
            }
            self = .show(route, for: duration)
        case "message":
            guard text.unicodeScalars.count <= Self.longestMessage else {
                throw HTTPError(400, "A message has at most \(Self.longestMessage) characters.")
            }
            self = .message(text.stripped, for: duration ?? .seconds(60))
        default:
            guard let action = Self.actions.first(where: { $0.key == text })?.value else {
                let advice = Suggestion.advice(for: text, among: Self.actions.map(\.key), called: "actions")
                throw HTTPError(400, "There is no action \(Suggestion.quoted(text)); \(advice)")
            }
            self = action
        }
    }

    /// For the audit log. A message may be a password for the guests' network, and an address may have a key.
    var summary: String {
        switch self {
        case .rename(let name): "Rename to \(name)"
        case .assign(let playlist): "Assign \(playlist)"
        case .show(let route, let time):
            "Show \(BoardChoice(route).added(to: Route(path: route.path)))" + (time.map { " for \($0.written)" } ?? "")
        case .message(_, let time): "Show a message for \(time.written)"
        case .pause, .resume, .next, .reload: Self.actions.first { $0.value == self }?.key.asTitle ?? ""
        }
    }

    /// A name goes into a path, where dots alone would climb, and `*` means every display.
    package static func name(_ text: String?) throws(HTTPError) -> String {
        let name = text?.stripped ?? ""
        let isPlain = name.unicodeScalars.allSatisfy { $0.properties.generalCategory != .control && $0 != "/" }
        guard (1...64).contains(name.unicodeScalars.count), isPlain, !["*", ".", ".."].contains(name) else {
            throw HTTPError(400, "A display's name has 1 to 64 characters and no slash, and is not \"*\".")
        }
        return name
    }

    static func playlist(_ name: String, in outline: Wall.Outline) throws(HTTPError) -> String {
        guard outline.playlist(named: name) != nil else {
            let advice = Suggestion.advice(for: name, among: outline.playlistNames, called: "playlists")
            throw HTTPError(400, "There is no playlist \(Suggestion.quoted(name)); \(advice)")
        }
        return name
    }

    private static func duration(_ json: JSON?, of key: String) throws(HTTPError) -> Duration? {
        guard let json, !json.isNull else { return nil }
        guard ["show", "message"].contains(key) else { throw HTTPError(400, "\"for\" goes with show or message.") }
        guard let duration = json.string.flatMap(Duration.init(written:)), duration > .zero else {
            throw HTTPError(400, "\(Suggestion.quoted(json.wholeText)) is not a time such as 30s or 2h.")
        }
        return duration
    }
}
