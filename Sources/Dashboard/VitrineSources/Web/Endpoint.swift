import VitrineClient
import VitrineConfig
import VitrineHTTP

/// The keys that say where a request goes and how it gets in, shared by every source and notifier that speaks HTTP.
public struct Endpoint: Sendable {
    let url: String
    private var headers: Headers = [:]
    private let authorization: ClientRequest.Authorization?
    private let certificateAuthorityFile: String?
    private let tls: TLSOptions

    /// Reads `headers`, `username`, `password`, `token` and the keys for TLS.
    public init(_ keys: ConfigKeys, url: String) {
        self.url = url
        let fields = keys.optional(
            "headers", .map(of: .headerValue.takingVariables(.plain), keys: .token), "Request headers, by name.")
        for field in fields ?? [] { headers.add(field.name, field.value) }
        let login = keys.login
        let token = keys.optional("token", .credential, "A token to send as \"Authorization: Bearer\".")
        (certificateAuthorityFile, tls) = (keys.certificateAuthorityFile, TLSOptions(keys))
        if token != nil, login != nil { keys.reject("token", "use either a token or a username, not both") }
        authorization = token.map { .bearer($0) } ?? login.map { .basic(username: $0.username, password: $0.password) }
    }

    /// The one among its configured headers.
    public var contentType: String? { headers["Content-Type"] }

    /// A GET that accepts these types, unless the configured headers say otherwise.
    public func request(accepting types: String, timeout: Duration) -> ClientRequest {
        var request = ClientRequest(
            url: url, headers: headers, authorization: authorization,
            certificateAuthorityFile: certificateAuthorityFile, timeout: timeout)
        request.headers["Accept"] = headers["Accept"] ?? types
        request.tls = tls
        return request
    }

    /// A GET for JSON at `target`, which is a path below the URL's own, and a query to add to the URL's own.
    public func request(for target: String, timeout: Duration) -> ClientRequest {
        let split = { (text: Substring) in text.split(separator: "?", maxSplits: 1, omittingEmptySubsequences: false) }
        let (own, added) = (split(url.prefix { $0 != "#" }), split(target[...]))
        var request = request(accepting: "application/json", timeout: timeout)
        let query = (own.dropFirst() + added.dropFirst()).joined(separator: "&")
        request.url =
            own[0] + (own[0].hasSuffix("/") || added[0].isEmpty ? "" : "/") + added[0]
            + (query.isEmpty ? "" : "?" + query)
        return request
    }
}

extension ConfigKeys {
    /// Reads `username` and `password`.
    public var login: WebURL.Credentials? {
        let username = optional("username", .headerValue, "The user to sign in as.")
        let password = optional("password", .credential, "That user's password.")
        if password != nil, !has("username") { reject("password", "it needs a \"username\" beside it") }
        return username.map { WebURL.Credentials(username: $0, password: password ?? "") }
    }
}

extension ConfigValue where Value == String {
    /// An http or https address in which a board's variables may stand.
    public static var address: Self { url.takingVariables(.url) }

    /// The name of a header or a method.
    fileprivate static var token: Self {
        text.validated("use letters, digits and hyphens, without spaces") { Headers.isValid(name: $0) }
    }

    fileprivate static var headerValue: Self { text.onOneLine }
    fileprivate static var credential: Self { secret.onOneLine }

    package static var method: Self { token.map { $0.uppercased() } }

    /// A variable filled from a file often ends in a line break, which is dropped.
    private var onOneLine: Self {
        map { String($0.reversed().drop(while: \.isNewline).reversed()) }
            .validated("it cannot hold line breaks or control characters") { Headers.isValid(value: $0) }
    }
}
