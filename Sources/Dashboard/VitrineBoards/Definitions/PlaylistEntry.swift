import VitrineConfig
import VitrineFlow
import VitrineWidgets

/// A playlist's item as the file has it.
struct PlaylistEntry {
    let item: Playlist.Item
    /// The board that it needs, if any.
    let board: Located<String>?
    private let each: Located<String>?

    init(_ keys: ConfigKeys) {
        let address = ConfigValue.parsed(
            placeholder: "/" as Route, expecting: "a route below /boards/ or /repositories"
        ) {
            Route(parsing: $0).flatMap { Destination($0).isPlayable ? $0 : nil }
        }
        let board = keys.optional("board", .located(.identifier), "A board's id.")
        let route = keys.optional("route", .located(address), "Any other screen, such as /repositories/Go.")
        let duration = keys.optional(
            "for", .duration(in: .seconds(1)...(.seconds(86400))), "How long it shows; 30s if unset.")
        let hours = keys.optional(
            "when", .list(of: .section(PlayingHours.init), orOne: true).validated("it needs hours") { !$0.isEmpty },
            "The days, hours and dates on which it is due.")
        each = keys.optional("each", .located(.text), "A variable. The board is played once for each of its values.")?
            .map { String($0.trimmingPrefix("$")) }
        if keys.has("board") == keys.has("route") { keys.reject("give either a board or a route") }
        item = Playlist.Item(
            route: route?.value ?? Destination.board(board?.value ?? "").route,
            duration: duration ?? Playlist.usualDuration, hours: hours ?? [], each: each?.value)
        self.board =
            board ?? route.flatMap { route in Destination(route.value).boardID.map { id in route.map { _ in id } } }
    }

    init(board: Located<String>) {
        item = Playlist.Item(route: Destination.board(board.value).route, duration: Playlist.usualDuration)
        (self.board, each) = (board, nil)
    }

    func check(_ keys: ConfigKeys, among boards: [BoardDefinition]) {
        if let board {
            keys.require(board, among: boards.map(\.id.value) + [BoardDefinition.pushedID], called: "board")
        }
        let (definition, choice) = (boards.first { $0.id == board }, BoardChoice(item.route))
        if let board, let definition, definition.isExplorable, let fault = definition.fault(in: choice) {
            keys.reject(board, "route: \(fault)")
        }
        guard let each, definition != nil || board == nil || board?.value == BoardDefinition.pushedID else { return }
        if let definition, !definition.variables.isEmpty {
            keys.require(each, among: definition.variables.map(\.name), called: "variable")
        } else {
            keys.reject(each, "each: it needs a board that has variables")
        }
        if choice.values[each.value] != nil { keys.reject(each, "each: the route has already chosen \(each.quoted)") }
    }
}

extension ConfigValue where Value == [PlaylistEntry] {
    static var playlist: Self {
        let board = ConfigValue<Located<String>>.located(.identifier).map(PlaylistEntry.init(board:))
        return list(of: .either(scalar: board, section: .section { PlaylistEntry($0) }))
            .validated("it needs an item") { !$0.isEmpty }
    }
}
