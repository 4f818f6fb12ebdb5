import VitrineHTTP
import VitrineRx

extension LiveApp {
    /// Answers a request, on the loop. It is cancelled if the client leaves. An error is logged, and answered with 500.
    public typealias RouteHandler = nonisolated(nonsending) (HTTPRequest) async throws -> HTTPResponse

    /// Answers GET and HEAD at `pattern`, in which `:name` matches one segment, and a final `*` all that remain.
    public func get(_ pattern: String, _ handler: @escaping RouteHandler) { on("GET", pattern, handler) }

    /// Answers POST at `pattern`.
    public func post(_ pattern: String, _ handler: @escaping RouteHandler) { on("POST", pattern, handler) }

    /// Answers another method, such as `PUT` or `DELETE`, at `pattern`.
    public func on(_ method: String, _ pattern: String, _ handler: @escaping RouteHandler) {
        routes.add(method.uppercased(), pattern) { [signIns] request in
            let asked = HTTPRequest(request, user: signIns.key(in: request).flatMap { signIns[$0]?.user })
            return .create { try Response(await handler(asked)) }
        }
        routePatterns.append(pattern)
    }

    /// Refuses a route that could never be reached.
    func checkRoutes() throws {
        for pattern in routePatterns {
            let segments = pattern.split(separator: "/")
            if ["live", "assets", "claim"].contains(segments.first) {
                throw BadRoute(pattern: pattern, cause: "is under a path that the server itself uses")
            }
            if pattern.contains("?") || segments.dropLast().contains("*") {
                throw BadRoute(pattern: pattern, cause: "can have no query, and a * only at its end")
            }
        }
    }

    private struct BadRoute: Error, CustomStringConvertible {
        let pattern: String
        let cause: String

        var description: String { "The route \"\(pattern)\" \(cause)." }
    }
}
