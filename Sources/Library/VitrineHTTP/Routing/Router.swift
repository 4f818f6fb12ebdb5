import VitrineRx

/// Finds the handler for a request. Of the patterns that match, the most specific wins, whatever their order.
///
/// A handler returns a response, or a `Single` of one to answer later. Either kind may fail with an ``HTTPError``.
package final class Router {
    package typealias Handler = (Request) throws -> Response
    package typealias LaterHandler = (Request) throws -> Single<Response>

    private struct Entry {
        let method: String
        let pattern: PathPattern
        let handler: LaterHandler
    }

    /// The most specific first.
    private var entries: [Entry] = []
    private var fallbackHandler: LaterHandler = { _ in throw HTTPError(404, "There is nothing at this address.") }

    package init() {}

    /// Also answers HEAD, for which the server leaves the body out.
    package func get(_ pattern: String, _ handler: @escaping Handler) {
        add("GET", pattern) { .just(try handler($0)) }
    }

    package func get(_ pattern: String, _ handler: @escaping LaterHandler) {
        add("GET", pattern, handler)
    }

    package func post(_ pattern: String, _ handler: @escaping Handler) {
        add("POST", pattern) { .just(try handler($0)) }
    }

    package func post(_ pattern: String, _ handler: @escaping LaterHandler) {
        add("POST", pattern, handler)
    }

    /// Answers, whatever the method, for paths that match no pattern. Without it they get a 404.
    package func fallback(_ handler: @escaping Handler) {
        fallbackHandler = { .just(try handler($0)) }
    }

    /// The answer to a request. An ``HTTPError`` becomes its response; any other error is left for the server to log.
    package func respond(to request: Request) -> Single<Response> {
        func recover(from error: any Error) -> Single<Response> {
            (error as? HTTPError).map { .just($0.response) } ?? .error(error)
        }
        do {
            return try dispatch(request).catch(recover)
        } catch {
            return recover(from: error)
        }
    }

    /// Whether a handler takes that method at that path.
    package func handles(_ request: Request) -> Bool {
        let method = request.method == "HEAD" ? "GET" : request.method
        return entries.contains { $0.method == method && $0.pattern.match(request.path) != nil }
    }

    /// Whether a handler takes any method at that path.
    package func knows(_ path: [String]) -> Bool { entries.contains { $0.pattern.match(path) != nil } }

    package func add(_ method: String, _ pattern: String, _ handler: @escaping LaterHandler) {
        let entry = Entry(method: method, pattern: .init(pattern), handler: handler)
        let position = entries.firstIndex { entry.pattern.isMoreSpecific(than: $0.pattern) }
        entries.insert(entry, at: position ?? entries.count)
    }

    private func dispatch(_ request: Request) throws -> Single<Response> {
        let method = request.method == "HEAD" ? "GET" : request.method
        var allowed: Set<String> = []
        for entry in entries {
            guard let parameters = entry.pattern.match(request.path) else { continue }
            if entry.method == method {
                var matched = request
                matched.parameters = parameters
                return try entry.handler(matched)
            }
            allowed.insert(entry.method)
        }
        guard !allowed.isEmpty else { return try fallbackHandler(request) }
        if allowed.contains("GET") { allowed.insert("HEAD") }
        let list = allowed.sorted().joined(separator: ", ")
        return .just(Response.error(405, "This address takes only \(list).").with(header: "Allow", list))
    }
}
