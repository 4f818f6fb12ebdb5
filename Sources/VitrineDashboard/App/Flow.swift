import VitrineAccess
import VitrineFlow

/// What fills the window. The choice depends on rights and route alone, which is how every route is authorised.
enum Flow: Equatable {
    case login(Route)
    case tabs(Rights.Holder)
    case embed(Embed)

    init(_ route: Route, _ rights: Rights) {
        let page = Page(route)
        let permission = page.map(\.permission) ?? .view
        let isAllowed = permission.map(rights.allow) ?? true
        switch (rights.holder, page) {
        case (.share(let excerpt), _): self = .embed(Embed(route, confinedTo: excerpt))
        // Signing in again would not help, so a user is told that there is no such page.
        case (.user, _) where !isAllowed: self = .tabs(rights.holder)
        case (_, .login): self = .login(route)
        case _ where !isAllowed: self = .login(route)
        case (_, .embed): self = Embed(route).map(Flow.embed) ?? .tabs(rights.holder)
        default: self = .tabs(rights.holder)
        }
    }
}
