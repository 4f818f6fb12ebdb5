import VitrineAccess

extension Destination {
    /// Nil if anyone may open it.
    package var permission: Permission? {
        switch self {
        case .home, .board, .widget, .repositories, .repository, .embed, .kiosk, .playlist, .alerts: .view
        case .audit, .displays, .display: .administer
        case .login: nil
        case .unknown(_, let parent): parent?.permission ?? .view
        }
    }

    /// Whether the sites in `server.embed-origins` may put it in a frame.
    package var mayBeFramed: Bool {
        switch self {
        case .embed, .kiosk, .playlist: true
        default: false
        }
    }

    /// Whether it is something to look at, rather than a place to sign in or to steer from.
    package var isPlayable: Bool {
        switch self {
        case .board, .widget, .repositories, .repository: true
        case .unknown(_, let parent?): parent.isPlayable
        default: false
        }
    }

    /// The board whose tab it is in.
    package var boardID: String? {
        switch self {
        case .board(let id), .widget(_, let id, _): id
        case .unknown(_, let parent?): parent.boardID
        default: nil
        }
    }
}
