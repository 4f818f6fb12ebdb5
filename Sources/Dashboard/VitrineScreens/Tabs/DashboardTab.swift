import VitrineAccess
import VitrineFlow

/// A tab of a program's own, at `/ID` and every route below it. No kiosk, embed or share link shows it.
public struct DashboardTab {
    /// Who sees a tab. Admins see every one.
    public enum Audience: Sendable {
        /// Whoever may see the boards, which on an open wall is anyone.
        case viewers
        /// People who have signed in.
        case signedIn
        /// People and tokens in any of these groups, as for a board's `allow`.
        case groups(Set<String>)
        case admins
    }

    package let id: String
    let title: String
    let makeCoordinator: (TabContext) -> Coordinator<Never>
    private let audience: Audience

    /// `coordinator` is called when a visitor in its audience first selects it. It ends when their rights change.
    public init(
        id: String, title: String, for audience: Audience, coordinator: @escaping (TabContext) -> Coordinator<Never>
    ) {
        (self.id, self.title, self.audience, makeCoordinator) = (id, title, audience, coordinator)
    }

    package var route: Route { Route(path: [id]) }

    func admits(_ rights: Rights) -> Bool {
        guard rights.allow(.view) else { return false }
        return switch audience {
        case .viewers: true
        case .signedIn: rights.person != nil || rights.isAdmin
        case .groups(let groups): rights.isAdmin(orAmong: groups)
        case .admins: rights.isAdmin
        }
    }
}
