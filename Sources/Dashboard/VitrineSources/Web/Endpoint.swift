import VitrineClient
import VitrineConfig
import VitrineHTTP

/// The keys that say where a request goes and how it gets in, shared by every source that speaks HTTP.
struct Endpoint {
    let url: String
    private var headers: Headers = [:]
    private let authorization: ClientRequest.Authorization?
    private let certificateAuthorityFile: String?
    private var tls = TLSOptions()

    init(_ keys: ConfigKeys, url: String) {
        self.url = url
        let fields = keys.optional(
            "headers", .map(of: .headerValue.takingVariables(.plain), keys: .token), "Request headers, by name.")
        for field in fields ?? [] { headers.add(field.name, field.value) }
        let username = keys.optional("username", .headerValue, "The user for basic authentication.")
        let password = keys.optional("password", .credential, "The password for basic authentication.")
        let token = keys.optional("token", .credential, "A token to send as \"Authorization: Bearer\".")
        certificateAuthorityFile = keys.optional("ca", .path, "A PEM file of further certificate authorities to trust.")
        tls.verifies = keys.optional("verify", .bool, "Whether to verify the certificate. The default is true.") ?? true
        tls.serverName = keys.optional(
            "server-name", .hostName, "The name to ask for in TLS and to verify, in place of the address's host.")
        tls.clientCertificateFile = keys.optional(
            "client-certificate", .path, "A PEM file with the certificate to show to the server.")
        tls.clientKeyFile = keys.optional(
            "client-key", .path, "A PEM file with its private key, unless that is in the same file.")

        if token != nil, username != nil { keys.reject("token", "use either a token or a username, not both") }
        if password != nil, !keys.has("username") { keys.reject("password", "it needs a \"username\" beside it") }
        if tls.clientKeyFile != nil, !keys.has("client-certificate") {
            keys.reject("client-key", "it needs a \"client-certificate\" beside it")
        }
        authorization = token.map { .bearer($0) } ?? username.map { .basic(username: $0, password: password ?? "") }
    }

    var contentType: String? { headers["Content-Type"] }

    /// A GET that accepts these types, unless the configured headers say otherwise.
    func request(accepting types: String, in context: SourceContext) -> ClientRequest {
        var request = ClientRequest(
            url: url, headers: headers, authorization: authorization,
            certificateAuthorityFile: certificateAuthorityFile, timeout: context.timeout)
        request.headers["Accept"] = headers["Accept"] ?? types
        request.tls = tls
        return request
    }
}

extension ConfigValue where Value == String {
    /// Where a source's requests go.
    static var address: Self { url.takingVariables(.url) }

    /// The name of a header or a method.
    fileprivate static var token: Self {
        text.validated("use letters, digits and hyphens, without spaces") { Headers.isValid(name: $0) }
    }

    fileprivate static var headerValue: Self { text.onOneLine }
    fileprivate static var credential: Self { secret.onOneLine }

    fileprivate static var hostName: Self {
        text.validated("expected a host's name, such as nas.example.com, without scheme or port") { name in
            !name.isEmpty && name.allSatisfy { $0.isLetter || $0.isNumber || "-._".contains($0) }
        }
    }

    package static var method: Self { token.map { $0.uppercased() } }

    /// A variable filled from a file often ends in a line break, which is dropped.
    private var onOneLine: Self {
        map { String($0.reversed().drop(while: \.isNewline).reversed()) }
            .validated("it cannot hold line breaks or control characters") { Headers.isValid(value: $0) }
    }
}
