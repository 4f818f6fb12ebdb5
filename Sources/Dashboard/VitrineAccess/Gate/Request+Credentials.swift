import VitrineFlow
import VitrineHTTP

extension Request {
    /// The token of an `Authorization: Bearer` header. Other schemes belong to proxies.
    package var bearerToken: String? {
        let words = (headers["Authorization"] ?? "").split(separator: " ", maxSplits: 1)
        guard words.count == 2, words[0].lowercased() == "bearer" else { return nil }
        return String(words[1].drop { $0 == " " })
    }

    /// The `key` of a share link or a start URL, which may also come whole as the route of a session.
    var linkKey: String? {
        if let key = query["key"] { return key }
        // Most routes have no query, and are spared the parsing.
        guard let route = query["route"], route.utf8.contains(UInt8(ascii: "?")) else { return nil }
        return Route(parsing: route)?.query["key"]
    }

    /// A job whose token is inside broken JSON is told about the JSON, not that it sent no token.
    func tokenInBody() throws(HTTPError) -> String? {
        guard body.contains("auth_token".utf8) else { return nil }
        return try json(expecting: #"an object such as {"auth_token": "…", "value": 42}"#)["auth_token"]?.string
    }
}
