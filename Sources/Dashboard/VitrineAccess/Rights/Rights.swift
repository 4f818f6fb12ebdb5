/// Something that a request or a session may or may not do.
package enum Permission: Equatable, Sendable {
    /// Seeing every board and all its data.
    case view
    /// Changing or forgetting an id's data.
    case push(id: String)
    case reloadPages
    case administer
}

package enum Role: String, CaseIterable, Sendable {
    case viewer, admin
}

/// What a request or a session may do.
package struct Rights: Equatable {
    package enum Holder: Equatable {
        case stranger
        case user(name: String, Role)
        case token(TokenScope)
        /// A share link, which is good for its embed and nothing else.
        case share(BoardScope)
        /// A paired screen, which sees what a viewer sees.
        case display(id: String)
    }

    package let holder: Holder
    package let isViewingOpen: Bool

    /// What to call an admin where it is recorded who did something. Nil for anyone else.
    package var adminName: String? {
        switch holder {
        case .user(let name, .admin): name
        case .token(let scope) where scope.administers: scope.name
        default: nil
        }
    }

    package func allow(_ permission: Permission) -> Bool {
        if permission == .view && isViewingOpen { return true }
        switch holder {
        case .stranger, .share: return false
        case .user(_, .admin): return true
        case .user(_, .viewer), .display: return permission == .view
        case .token(let scope): return scope.allows(permission)
        }
    }
}

/// A board, or some of its widgets.
package struct BoardScope: Equatable, Codable {
    package let board: String
    /// Nil for whichever widgets the board has.
    package let widgets: [String]?
    /// The query of the board's address that a link was made with. Nil for the default.
    package var choice: String?
    /// Whether whoever has the link may choose otherwise. Nil means no.
    package var allowsOthers: Bool?

    package init(board: String, widgets: [String]?) {
        self.board = board
        self.widgets = widgets
    }
}

/// Something whose rights may change while it lasts.
protocol RightsObserver: AnyObject {
    func reviewRights()
}
