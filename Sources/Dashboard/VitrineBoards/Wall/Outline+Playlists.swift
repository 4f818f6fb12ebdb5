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
        let items = playlist.items.map { item in
            let explorer = boards.first { $0.id == Destination(item.route).boardID }?.explorer
            guard let explorer else { return item }
            let route = choice.keeping(explorer.variableNames).added(to: item.route)
            return Playlist.Item(route: BoardChoice(item.route).added(to: route), duration: item.duration)
        }
        return Playlist(items)
    }

    package func canPlay(_ destination: Destination) -> Bool {
        guard let id = destination.boardID else { return destination.isPlayable }
        return id == BoardDefinition.pushedID || boards.contains { $0.id == id }
    }
}
