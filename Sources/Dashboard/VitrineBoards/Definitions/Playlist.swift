import VitrineConfig
import VitrineFlow
import VitrineSupport

/// Routes that a screen shows in turn. Its place follows from the time of day alone, so screens need not agree on
/// anything to turn together, and a restart loses nothing.
package struct Playlist: Equatable {
    package struct Item: Equatable {
        package let route: Route
        package let duration: Duration
    }

    /// One showing of one item.
    package struct Turn: Equatable {
        package let index: Int
        package let route: Route
        package let start: Timestamp
        package let end: Timestamp
    }

    package static let everyBoard = "all"
    static let usualDuration = Duration.seconds(30)

    /// Never empty.
    package let items: [Item]

    package init(_ items: [Item]) {
        let pushed = Destination.board(BoardDefinition.pushedID)
        self.items = items.isEmpty ? [Item(route: pushed.route, duration: Self.usualDuration)] : items
    }

    package init(boards: [Route]) {
        self.init(boards.map { Item(route: $0, duration: Self.usualDuration) })
    }

    package func turn(at time: Timestamp) -> Turn {
        let cycle = items.reduce(0) { $0 + $1.duration.milliseconds }
        var (index, start) = (0, time - (time % cycle + cycle) % cycle)
        while start + items[index].duration.milliseconds <= time {
            start += items[index].duration.milliseconds
            index += 1
        }
        return Turn(
            index: index, route: items[index].route, start: start, end: start + items[index].duration.milliseconds)
    }

    /// The index `steps` items on from `index`, which may come from an older playlist.
    package func index(_ steps: Int, after index: Int) -> Int {
        ((index % items.count + steps) % items.count + items.count) % items.count
    }
}

/// An item as the file has it.
struct PlaylistEntry {
    let item: Playlist.Item
    /// The board that it needs, if any.
    let board: Located<String>?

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
        if keys.has("board") == keys.has("route") { keys.reject("give either a board or a route") }
        item = Playlist.Item(
            route: route?.value ?? Destination.board(board?.value ?? "").route,
            duration: duration ?? Playlist.usualDuration)
        self.board =
            board ?? route.flatMap { route in Destination(route.value).boardID.map { id in route.map { _ in id } } }
    }

    init(board: Located<String>) {
        item = Playlist.Item(route: Destination.board(board.value).route, duration: Playlist.usualDuration)
        self.board = board
    }
}

extension ConfigValue where Value == [PlaylistEntry] {
    static var playlist: Self {
        let board = ConfigValue<Located<String>>.located(.identifier).map(PlaylistEntry.init(board:))
        return list(of: .either(scalar: board, section: .section { PlaylistEntry($0) }))
            .validated("it needs an item") { !$0.isEmpty }
    }
}
