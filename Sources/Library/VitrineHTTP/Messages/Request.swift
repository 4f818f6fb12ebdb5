import VitrineJSON

/// A complete request.
package struct Request: Equatable, Sendable {
    package var method: String
    /// The path and query as they were sent.
    package var target: String
    /// The path's segments, percent-decoded. None is empty or climbs with `..`.
    package var path: [String]
    /// The decoded query. Of a repeated name, the first counts.
    package var query: [String: String]
    package var headers: Headers
    package var body: [UInt8]
    /// The IP address at the other end of the connection.
    package var peer: String
    /// What the route's `:name` segments matched.
    package var parameters: [String: String] = [:]
    /// False for HTTP/1.0, which nginx speaks to its upstreams unless told otherwise.
    var understandsChunks = true

    /// Throws the 400 that a client would get for a malformed `target`.
    package init(
        method: String = "GET", target: String, headers: Headers = [:], body: [UInt8] = [], peer: String = "127.0.0.1"
    ) throws(HTTPError) {
        (path, query) = try Target.decode(target)
        self.method = method
        self.target = target
        self.headers = headers
        self.body = body
        self.peer = peer
    }

    /// The body, whatever its Content-Type. `expected` says what to send instead of one that is not JSON.
    package func json(expecting expected: String) throws(HTTPError) -> JSON {
        do {
            return try JSON(parsing: body)
        } catch {
            throw HTTPError(400, "The body is \(error). Send \(expected).")
        }
    }
}
