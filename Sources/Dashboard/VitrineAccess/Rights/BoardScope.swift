/// A board, or some of its widgets.
package struct BoardScope: Equatable, Codable {
    package let board: String
    /// Nil for whichever widgets the board has.
    package let widgets: [String]?
    /// The query of the board's address that a link was made with. Nil for the default.
    package var choice: String?
    /// Whether whoever has the link may choose otherwise. Nil means no.
    package var allowsOthers: Bool?
    /// Whether the board had `allow` when the link was made, so that an admin has meant to get round that. Nil means no.
    package var isRestricted: Bool?

    package init(board: String, widgets: [String]?) {
        self.board = board
        self.widgets = widgets
    }

    /// That of whoever has a link to it, within its embed and its badges.
    package var clearance: Clearance { .boards(isRestricted == true ? [board] : []) }
}
