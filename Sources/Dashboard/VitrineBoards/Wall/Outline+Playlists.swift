import VitrineFlow
import VitrineRx
import VitrineWidgets

extension Wall.Outline {
    package var everyBoard: Playlist { Playlist(boards: boards.map(\.route)) }

    package var playlistNames: [String] { playlists.map(\.name) + [Playlist.everyBoard] + boards.map(\.id) }

    /// A playlist of the file's, `all`, or a board by itself.
    package func playlist(named name: String) -> Playlist? {
        if name == Playlist.everyBoard { return everyBoard }
        let board = Destination.board(name)
        return playlists.first { $0.name == name }?.playlist ?? (canPlay(board) ? Playlist(boards: [board.route]) : nil)
    }

    /// `all` stands in for one that has left the file.
    package func playedName(of name: String) -> String { playlist(named: name) == nil ? Playlist.everyBoard : name }

    /// Each board takes what it knows of `choice`, unless its item says otherwise.
    package func playlist(_ playlist: Playlist, with choice: BoardChoice) -> Playlist {
        playlist.with(
            playlist.items.map { item in
                guard let explorer = boards.first(at: item.route)?.explorer else { return item }
                var item = item
                item.route = BoardChoice(item.route).added(
                    to: choice.keeping(explorer.variableNames).added(to: item.route))
                return item
            })
    }

    /// With an item for each value that an `each` has now. One that has none is played once, and shows why.
    package func expanded(_ playlist: Playlist) -> Playlist {
        playlist.with(
            playlist.items.flatMap { item in
                let values = item.each.flatMap {
                    boards.first(at: item.route)?.explorer?.options(of: $0, for: item.choice)
                }
                guard let variable = item.each, let values, !values.isEmpty else { return [item] }
                return values.map { value in
                    var (copy, choice) = (item, BoardChoice())
                    choice.values[variable] = [value]
                    (copy.route, copy.each) = (choice.added(to: item.route), nil)
                    return copy
                }
            })
    }

    /// Signals whenever the values of an item's `each` may have changed, and has them fetched meanwhile.
    package func optionChanges(of item: Playlist.Item) -> Observable<Void> {
        guard let explorer = boards.first(at: item.route)?.explorer else { return .empty() }
        return explorer.settledPlan(for: item.choice).map { _ in }
    }

    package func canPlay(_ destination: Destination) -> Bool {
        guard let id = destination.boardID else { return destination.isPlayable }
        return id == BoardDefinition.pushedID || boards.contains { $0.id == id }
    }
}

extension [Board] {
    package func first(at route: Route) -> Board? { first { [id = Destination(route).boardID] in $0.id == id } }
}

extension Playlist.Item {
    /// What its options depend on, which is not the variable itself.
    fileprivate var choice: BoardChoice {
        var choice = BoardChoice(route)
        if let each { choice.values[each] = nil }
        return choice
    }
}
