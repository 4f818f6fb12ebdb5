import VitrineHTTP

/// A read of the API or of `/events` by a page of one of the sites in `server.cors-origins`.
struct CrossOriginRead {
    private static let headers = ["Authorization", "Last-Event-ID", "Cache-Control"]

    private let origin: String

    /// `request` has no base path.
    init?(_ request: Request, from provenance: Provenance, settings: ServerSettings) {
        guard !settings.corsOrigins.isEmpty, let origin = request.headers["Origin"],
            settings.corsOrigins.contains(origin), provenance.isCrossSite,
            ["GET", "HEAD", "OPTIONS"].contains(request.method), ["api", "events"].contains(request.path.first)
        else { return nil }
        self.origin = origin
    }

    var preflight: Response {
        permitting(.noContent).with(header: "Access-Control-Allow-Methods", "GET")
            .with(header: "Access-Control-Allow-Headers", Self.headers.joined(separator: ", "))
            .with(header: "Access-Control-Max-Age", "600")
    }

    /// Without what a browser or a proxy adds unasked, so that only a token counts.
    func stripped(_ request: Request, of proxy: ProxySettings?) -> Request {
        var request = request
        for name in ["Cookie", proxy?.userHeader].compactMap(\.self) { request.headers[name] = nil }
        return request
    }

    func permitting(_ response: Response) -> Response {
        response.with(header: "Access-Control-Allow-Origin", origin).with(header: "Vary", "Origin")
    }
}
