import VitrineConfig
import VitrineFlow
import VitrineFormats

/// The `opens` key: the board that a row or a series leads to, and which of its fields choose that board's variables.
package struct BoardLink: Sendable {
    package let board: Located<String>
    package let fields: [ConfigEntry<FieldPath>]
    /// What the viewer has chosen on this board, and keeps on the other.
    package var carried = BoardChoice()

    init(_ keys: ConfigKeys) {
        board = keys.required("board", .located(.identifier), "The board to open.")
        fields =
            keys.optional(
                "variables", .map(of: .fieldPath), "Its variables, each with the field or label that sets it.")
            ?? []
    }

    func links(for records: Records) throws -> RowLinks {
        RowLinks(link: self, columns: try fields.map { try records.labels(at: $0.value) })
    }
}

/// Where each of some rows leads.
struct RowLinks: Sendable {
    fileprivate let link: BoardLink
    fileprivate let columns: [Column]

    /// Nil for a row that lacks one of the values, which would lead to the default in its place.
    subscript(row: Int) -> Route? {
        var choice = link.carried
        for (field, column) in zip(link.fields, columns) {
            guard let value = column[row].text else { return nil }
            choice.values[field.name] = [value]
        }
        let route = choice.added(to: Route(path: ["boards", link.board.value]))
        return route.description.utf8.count <= Route.longest ? route : nil
    }
}
