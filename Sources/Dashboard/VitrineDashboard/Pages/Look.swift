import VitrineBoards
import VitrineConfig
import VitrineFormats
import VitrineHTTP
import VitrineJSON
import VitrineLive
import VitrineSupport

/// How one configuration dresses the page: what it adds to the HTML, and the files below `/assets/own/`.
package struct Look {
    private static let themeName = "theme.css"
    private static let manifestName = "app.webmanifest"
    private static let usualIcon = "assets/runtime/icon.svg"
    private static let usualTile = "assets/home-screen/icon.png"

    package private(set) var dress = Site.Dress.plain
    private let appearance: Appearance
    private let locale: WallLocale?
    private let kiosk: JSON?
    private var files: [String: StaticFile]

    package init(_ loaded: LoadedConfiguration) {
        let wall = loaded.value.wall
        (appearance, locale, kiosk, files) = (
            loaded.value.appearance, wall.locale, wall.kiosk.json, loaded.ownFiles.files
        )
        files[Self.themeName] = appearance.theme.styleSheet.map {
            StaticFile(path: Self.themeName, bytes: Array($0.utf8))
        }
        dress = makeDress()
    }

    /// Changes whenever open pages have to follow. Nil while nothing is set.
    package var tag: String? {
        let parts =
            settings.map { $0 + $1 } + files.map { $0 + $1.tag }.sorted() + [logo, appearance.styles?.name ?? ""]
        return settings.isEmpty && files.isEmpty ? nil : String(stableHash(of: Array(parts.joined().utf8)), radix: 36)
    }

    private func makeDress() -> Site.Dress {
        let words = locale.flatMap { WallLocale.translated.dropFirst().contains($0.language) ? $0.language : nil }
        let lacksTranslation = words == nil && locale?.language != "en"
        let theme = appearance.theme
        var head: [Site.Tag] = [
            .init("link", ["rel": "icon", "href": logo]),
            .init(
                "link",
                ["rel": "manifest", "href": "assets/own/\(Self.manifestName)", "crossorigin": "use-credentials"]),
        ]
        if let tile { head.append(.init("link", ["rel": "apple-touch-icon", "href": tile])) }
        for (scheme, side) in [(Theme.Scheme.light, theme.light), (.dark, theme.dark)]
        where theme.scheme ?? scheme == scheme {
            let media = theme.scheme == nil ? "(prefers-color-scheme: \(scheme))" : "all"
            head.append(.init("meta", ["name": "theme-color", "media": media, "content": side.surface.hex]))
        }
        if let words { head.append(.init("script", ["type": "module", "src": "assets/locales/\(words).js"])) }
        let sheets = [
            address(of: Self.themeName), appearance.isCompact ? "assets/compact/styles.css" : nil,
            appearance.styles.flatMap { address(of: $0.name) },
        ]
        return Site.Dress(
            attributes: [("lang", lacksTranslation ? "en" : locale?.tag ?? "en")] + settings
                + (tag.map { [("data-look", $0)] } ?? []),
            head: head, sheets: sheets.compactMap(\.self))
    }

    /// Answers for `/assets/own/NAME`. `title` names the app on a home screen.
    package func file(named name: String, title: String, for request: Request) throws -> Response {
        guard let file = name == Self.manifestName ? manifest(title: title) : files[name] else {
            throw HTTPError(404, "There is no such file; reload the page to get the current ones.")
        }
        // Opened by itself, an SVG would run its scripts with the wall's origin.
        return file.response(to: request)
            .with(
                header: "Content-Security-Policy",
                "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"
            )
            .with(header: "Cache-Control", "private, no-cache")
    }

    private var settings: [(String, String)] {
        let scheme = appearance.theme.scheme?.rawValue
        let all = [
            ("data-theme", scheme), ("data-usual-theme", scheme), ("data-locale", locale?.tag),
            ("data-density", appearance.isCompact ? "compact" : nil), ("data-kiosk", kiosk?.wholeText),
        ]
        return all.compactMap { name, value in value.map { (name, $0) } }
    }

    private var logo: String { appearance.logo.flatMap { address(of: $0.name) } ?? Self.usualIcon }
    private var logoType: String? { appearance.logo.flatMap { files[$0.name]?.contentType } }

    /// An iPhone takes no SVG, and makes a tile of the title's first letter where it has none.
    private var tile: String? { logoType == nil ? Self.usualTile : logoType == "image/svg+xml" ? nil : logo }

    private func address(of name: String) -> String? { files[name].map { "assets/own/\(name)?v=\($0.tag)" } }

    private func manifest(title: String) -> StaticFile {
        let side = appearance.theme.scheme == .dark ? appearance.theme.dark : appearance.theme.light
        let icon: JSON =
            logoType.map { ["src": .string("../../" + logo), "type": .string($0), "sizes": "any"] }
            ?? [
                "src": .string("../../" + Self.usualTile), "type": "image/png", "sizes": "512x512",
                "purpose": "any maskable",
            ]
        let json: JSON = [
            "name": .string(title), "start_url": "../../", "scope": "../../", "display": "standalone",
            "background_color": .string(side.page.hex), "theme_color": .string(side.surface.hex), "icons": [icon],
        ]
        return StaticFile(path: Self.manifestName, bytes: Array(json.wholeText.utf8))
    }
}
