import VitrineAccess
import VitrineFlow

/// The parts of the app, by the first segment of their routes. A route that is in none of them is never shown.
package enum Page: String, CaseIterable {
    case home = ""
    case boards, repositories, login, embed, kiosk, displays

    package init?(_ route: Route) { self.init(rawValue: route.path.first ?? "") }

    /// Nil if anyone may open it.
    package var permission: Permission? {
        switch self {
        case .home, .boards, .repositories, .embed, .kiosk: .view
        case .displays: .administer
        case .login: nil
        }
    }

    /// Whether the sites in `server.embed-origins` may put it in a frame.
    package var mayBeFramed: Bool { self == .embed || self == .kiosk }
}
