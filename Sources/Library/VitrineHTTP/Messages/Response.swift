import VitrineJSON

/// An answer. The server adds the fields that frame it, such as `Content-Length`.
package struct Response {
    package var status: Int
    package var headers: Headers
    package var body: [UInt8]
    /// Set on an event stream: the server calls it, with the stream, instead of sending `body`.
    package var openStream: ((any EventStream) -> Void)?
    /// Sends an event stream chunked, which costs a copy of each write. Clients built on Python's `requests` need it:
    /// of an unchunked body they hand over nothing until their buffer is full.
    package var prefersChunks = false

    package init(status: Int = 200, headers: Headers = [:], body: [UInt8] = []) {
        self.status = status
        self.headers = headers
        self.body = body
    }

    package static var noContent: Response { Response(status: 204) }

    package static func json(_ value: JSON, status: Int = 200) -> Response {
        Response(
            status: status, headers: ["Content-Type": "application/json", "Cache-Control": "no-store"],
            body: value.bytes)
    }

    package static func text(_ text: String, contentType: String = "text/plain; charset=utf-8") -> Response {
        Response(headers: ["Content-Type": contentType], body: Array(text.utf8))
    }

    package static func error(_ status: Int, _ message: String) -> Response {
        let response = json(["error": .string(message)], status: status)
        return status == 401 ? response.with(header: "WWW-Authenticate", "Bearer") : response
    }

    /// Server-Sent Events. `open` is not called for a HEAD request, so start nothing outside it.
    package static func eventStream(_ open: @escaping (any EventStream) -> Void) -> Response {
        var response = Response(headers: [
            "Content-Type": "text/event-stream", "Cache-Control": "no-store", "X-Accel-Buffering": "no",
        ])
        response.openStream = open
        return response
    }

    /// The same response with one field set.
    package func with(header name: String, _ value: String) -> Response {
        var response = self
        response.headers[name] = value
        return response
    }
}
