import VitrineFlow
import VitrineSources
import VitrineWidgets

/// What a route asks for. Every route has one; whether that board or display exists is for its coordinator to say.
package enum Destination: Equatable {
    case home
    case board(String)
    /// A widget's own screen, which reads the query itself.
    case widget(String, board: String, query: [String: String])
    /// Without a language, the configured one.
    case repositories(Language?)
    /// Its name is `owner/name`.
    case repository(String, Language)
    /// `next` is where to go once signed in, and is never the login page again.
    case login(next: Route?)
    case embed(Embed)
    /// A screen that is paired, or is to be.
    case kiosk
    case playlist(String)
    case alerts
    case audit
    case displays
    /// By its id or its name.
    case display(String)
    /// No screen has this route. It is authorised like the destination that it lies `below`, and is not found there.
    indirect case unknown(Route, below: Destination?)

    /// The first segments of routes.
    private enum Root: String, CaseIterable {
        case home = ""
        case boards, repositories, login, embed, kiosk, alerts, audit, displays

        init?(_ route: Route) { self.init(rawValue: route.path.first ?? "") }

        func route(_ rest: [String] = [], query: [String: String] = [:]) -> Route {
            Route(path: [rawValue] + rest, query: query)
        }
    }

    /// The paths at or below which there are screens.
    package static var roots: [String] { Root.allCases.map { "/" + $0.rawValue } }

    package init(_ route: Route) {
        let path = route.path
        var rest: String { path.dropFirst().joined(separator: "/") }
        self =
            switch (Root(route), path.count) {
            case (.home, 0): .home
            case (.boards, 2): .board(path[1])
            case (.boards, 3): .widget(path[2], board: path[1], query: route.query)
            case (.boards, 4...): .unknown(route, below: .board(path[1]))
            case (.repositories, _): Self.inRepositories(route) ?? .unknown(route, below: .repositories(nil))
            case (.login, _):
                .login(
                    next: route.query["next"].flatMap(Route.init(parsing:)).flatMap { Root($0) == .login ? nil : $0 })
            // Any address below these two may be in a frame, so a wrong one must not fall back on the tab bar.
            case (.embed, _): .embed(Embed(board: rest, at: route))
            case (.kiosk, 2...): .playlist(rest)
            case (.kiosk, _): .kiosk
            case (.alerts, 1): .alerts
            case (.audit, 1): .audit
            case (.displays, 1): .displays
            case (.displays, 2): .display(path[1])
            case (.displays, _): .unknown(route, below: .displays)
            case (.home, _), (.boards, _), (.alerts, _), (.audit, _), (nil, _): .unknown(route, below: nil)
            }
    }

    package var route: Route {
        switch self {
        case .home: Route(path: [])
        case .board(let id): Root.boards.route([id])
        case .widget(let id, let board, let query): Root.boards.route([board, id], query: query)
        case .repositories(let language): Root.repositories.route(language.map { [$0.name] } ?? [])
        case .repository(let name, let language): Root.repositories.route([language.name] + Self.segments(of: name))
        case .login(let next): Root.login.route(query: next.map { ["next": $0.description] } ?? [:])
        case .embed(let embed):
            embed.choice.added(to: Root.embed.route(Self.segments(of: embed.scope.board), query: embed.query))
        case .kiosk: Root.kiosk.route()
        case .playlist(let name): Root.kiosk.route([name])
        case .alerts: Root.alerts.route()
        case .audit: Root.audit.route()
        case .displays: Root.displays.route()
        case .display(let name): Root.displays.route([name])
        case .unknown(let route, _): route
        }
    }

    /// The route of a share link or a start URL, which carries its own credential.
    package func route(withKey key: String) -> Route {
        var route = route
        route.query["key"] = key
        return route
    }

    private static func inRepositories(_ route: Route) -> Destination? {
        guard let language = route.path.dropFirst().first.map({ Language($0) }) else { return .repositories(nil) }
        guard !language.name.isEmpty else { return nil }
        let name = route.path.dropFirst(2)
        return switch name.count {
        case 0: .repositories(language)
        case 2: .repository(name.joined(separator: "/"), language)
        default: nil
        }
    }

    private static func segments(of text: String) -> [String] { text.split(separator: "/").map(String.init) }
}
