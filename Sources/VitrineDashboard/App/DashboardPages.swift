import VitrineHTTP
import VitrineLive

/// Serves the page at every address that nothing else answers.
package struct DashboardPages {
    /// Image and frame widgets may show any web address; scripts, styles and connections stay our own.
    private static let policy = Site.strictPolicy.merging(
        ["img-src": "'self' data: http: https:", "frame-src": "http: https:"], uniquingKeysWith: { $1 })

    private let site: Site
    private let wall: Wall

    package init(site: Site, wall: Wall) {
        self.site = site
        self.wall = wall
    }

    package func addRoutes(to router: Router) {
        site.addRoutes(to: router)
        router.fallback { request throws -> Response in
            // A script that mistypes an API route should get an error, not a page.
            guard !["api", "live", "widgets", "favicon.ico"].contains(request.path.first) else {
                throw HTTPError(404, "Nothing answers at this address; check the path.")
            }
            return try site.page(for: request, title: wall.title, policy: Self.policy)
        }
    }
}
