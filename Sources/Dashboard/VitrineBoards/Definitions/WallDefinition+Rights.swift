import VitrineAccess
import VitrineConfig
import VitrineWidgets

extension WallDefinition {
    package var audiences: BoardRules.Audiences {
        Dictionary(boards.map { ($0.id.value, $0.allowedGroups) }) { first, _ in first }
    }

    /// What is left out for the sake of `allow`. It is no error, or adding `allow` could leave a board open.
    package var warnings: [String] {
        boards.flatMap { board in
            board.widgets.compactMap { widget in
                guard let link = widget.link, !mayLink(from: board, by: link) else { return nil }
                return
                    "The rows of \(widget.id.value) do not open \(link.board.value), since not all who see \(board.id.value) may know of it."
            }
        }
    }

    /// All who see a widget get the same rows, and with them the address that each leads to.
    func mayLink(from board: BoardDefinition, by link: BoardLink?) -> Bool {
        guard let target = boards.first(where: { $0.id == link?.board })?.allowedGroups else { return true }
        return board.allowedGroups?.isSubset(of: target) == true
    }
}
