import VitrineAccess
import VitrineBoards
import VitrineFlow
import VitrineWidgets

/// What fills the window. The choice depends on rights and route alone, which is how every route is authorised.
enum Flow: Equatable {
    case login(Route)
    case tabs(Rights.Holder, Clearance)
    /// Large cases are indirect, since every viewer holds a flow.
    indirect case embed(Embed, Clearance)
    case pairing
    case display(id: String, Clearance)
    indirect case playlist(String, BoardChoice, Rights.Holder, Clearance)
    /// Not found, with no tab bar beneath it, since the address is one that other sites may frame.
    case missing(Route)

    /// `route` is the destination as it was written, which the login and not-found screens keep in the address bar.
    init(_ destination: Destination, at route: Route, _ rights: Rights, _ app: App) {
        let isAllowed = app.allows(destination, to: rights)
        switch (rights.holder, destination) {
        case (.share(let scope), .embed(let asked)): self = .embed(asked.confined(to: scope), scope.clearance)
        case (.share(let scope), _): self = .embed(Embed(scope: scope), scope.clearance)
        case (.display(let id), .kiosk): self = .display(id: id, rights.clearance)
        // Anyone may ask to be paired, since only an admin can grant it.
        case (_, .kiosk): self = .pairing
        // Signing in again would not help, so a user is told that there is no such page.
        case (.user, _) where !isAllowed: self = .tabs(rights.holder, rights.clearance)
        case (_, .login): self = .login(route)
        case _ where !isAllowed: self = .login(route)
        case (_, .embed(let embed)): self = .embed(embed, rights.clearance)
        case (_, .playlist(let name)):
            let exists = VisibleWall(app.wall, to: rights.clearance).outline.playlist(named: name) != nil
            self = exists ? .playlist(name, BoardChoice(route), rights.holder, rights.clearance) : .missing(route)
        default: self = .tabs(rights.holder, rights.clearance)
        }
    }
}
