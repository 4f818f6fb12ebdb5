import VitrineFlow
import VitrineHTTP
import VitrineSupport

/// Serves the one page that draws every route, and the files that it loads.
package final class Site {
    /// Nothing inline, and nothing from another host.
    package static let strictPolicy = [
        "default-src": "'none'", "script-src": "'self'", "style-src": "'self'", "connect-src": "'self'",
        "img-src": "'self' data:", "font-src": "'self'", "base-uri": "'self'", "form-action": "'self'",
        "frame-ancestors": "'none'",
    ]

    /// Changes whenever the page's code does, which tells open pages to reload.
    package let build: String

    private let files: [String: StaticFile]
    private let template: String

    package init(assets: Assets) {
        files = Dictionary(assets.files, uniquingKeysWith: { _, last in last })
        let tags = assets.files.map(\.path).filter(assets.isLoadedAtOnce).compactMap { path -> String? in
            let address = "assets" + Route(path: path.split(separator: "/").map(String.init)).description
            if path.hasSuffix(".css") { return "<link rel=\"stylesheet\" href=\"\(address)\">" }
            return path.hasSuffix(".js") ? "<script type=\"module\" src=\"\(address)\"></script>" : nil
        }
        let page = Assets.pageTemplate.replacing("{{assets}}", with: tags.joined(separator: "\n"))
        let everything = page + assets.files.map(\.file.tag).joined()
        build = String(stableHash(of: Array(everything.utf8)), radix: 16)
        template = page.replacing("{{build}}", with: build)
    }

    /// Answers for `/assets/*`.
    package func asset(for request: Request) throws -> Response {
        guard let file = files[request.path.dropFirst().joined(separator: "/")] else {
            throw HTTPError(404, "There is no such file; reload the page to get the current ones.")
        }
        return file.response(to: request)
    }

    /// The page for any route: its session decides what that route shows.
    package func page(
        for request: Request, title: String, basePath: String = "", dress: Dress = .plain,
        policy: [String: String] = Site.strictPolicy
    ) throws -> Response {
        guard ["GET", "HEAD"].contains(request.method) else {
            throw HTTPError(404, "Nothing takes a \(request.method) at this address; check the path.")
        }
        // The title goes in last, so that nothing in it is taken for a placeholder.
        let dressed = dress.parts.reduce(template) { $0.replacing("{{\($1.key)}}", with: $1.value) }
        let html = dressed.replacing("{{base}}", with: basePath.escapedForMarkup + "/")
            .replacing("{{title}}", with: title.escapedForMarkup)
        var response = StaticFile(path: "index.html", bytes: Array(html.utf8)).response(to: request)
        response.headers["Content-Security-Policy"] = policy.map { "\($0) \($1)" }.sorted().joined(separator: "; ")
        response.headers["Referrer-Policy"] = "same-origin"
        return response
    }
}
