import VitrineClient
import VitrineConfig
import VitrineJSON

/// The `method` and `body` keys.
public struct Payload: Sendable {
    private let method: String?
    private let body: JSON?

    /// Reads them. `contentType` decides how a variable is escaped in the body.
    public init(_ keys: ConfigKeys, contentType: String?, usualMethod: String? = nil) {
        method =
            keys.optional("method", .method, "The default is \(usualMethod ?? "GET, or POST with a body").")
            ?? usualMethod
        body = keys.optional(
            "body", .body(ofType: contentType),
            "Text to send as it is, or keys or a list to send as JSON.")
    }

    /// The request with this method and body.
    public func added(to request: ClientRequest) -> ClientRequest {
        var request = request
        request.method = method ?? (body == nil ? "GET" : "POST")
        guard let body else { return request }
        let bytes = body.asBody
        let type = (try? JSON(parsing: bytes)) == nil ? "text/plain; charset=utf-8" : "application/json"
        request.body = bytes
        request.headers["Content-Type"] = request.headers["Content-Type"] ?? type
        return request
    }
}

extension ConfigValue where Value == JSON {
    /// Text to send as it is, or else JSON.
    package static func body(ofType type: String?) -> Self {
        let text = ConfigValue<String>.text.takingVariables(.body(ofType: type?.lowercased() ?? ""))
        return either(scalar: text.map(JSON.string), section: .json.takingVariables(.plain))
    }
}

extension JSON {
    package var asBody: [UInt8] { string.map { Array($0.utf8) } ?? bytes }
}

extension Escaping {
    /// Without a type, a body that begins as JSON does is sent as JSON.
    fileprivate static func body(ofType type: String) -> Escaping {
        if type.contains("form-urlencoded") { return .form }
        if type.contains("xml") { return .xml }
        return Escaping { value, before throws(ConfigFault) in
            let isJSON = type.contains("json") || before.first { !$0.isWhitespace }.map("{[\"".contains) == true
            return try (isJSON ? json : plain).spell(value, before)
        }
    }
}
