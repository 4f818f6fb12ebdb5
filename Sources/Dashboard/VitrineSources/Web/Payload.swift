import VitrineClient
import VitrineConfig
import VitrineJSON

/// The `method` and `body` keys.
struct Payload {
    private let method: String?
    private let body: JSON?

    init(_ keys: ConfigKeys) {
        method = keys.optional("method", .method, "The default is GET, or POST with a body.")
        body = keys.optional(
            "body", .either(scalar: ConfigValue<String>.text.map(JSON.string), section: .json),
            "Text to send as it is, or keys or a list to send as JSON.")
    }

    func added(to request: ClientRequest) -> ClientRequest {
        var request = request
        request.method = method ?? (body == nil ? "GET" : "POST")
        guard let body else { return request }
        let bytes = body.string.map { Array($0.utf8) } ?? body.bytes
        let type = (try? JSON(parsing: bytes)) == nil ? "text/plain; charset=utf-8" : "application/json"
        request.body = bytes
        request.headers["Content-Type"] = request.headers["Content-Type"] ?? type
        return request
    }
}
