import VitrineHTTP

/// One request to one server: the first of an exchange, or one that a redirect asked for.
struct Hop {
    private static let redirectLimit = 10
    /// These hold no secret, and the next server needs them to choose its answer.
    private static let harmlessHeaders = ["Accept", "Accept-Language", "User-Agent"]

    /// As it was written, for messages.
    private(set) var url: WebURL
    /// Where the connection goes. Whatever depends on the host is judged by this.
    private(set) var address: WebURL
    private(set) var request: ClientRequest
    private let firstAddress: WebURL
    private var redirectCount = 0

    init(_ request: ClientRequest) throws(ClientError) {
        guard let url = WebURL(request.url), let address = url.inASCII else { throw .badURL }
        self.url = url
        (self.address, firstAddress) = (address, address)
        self.request = request
        if request.authorization == nil, let credentials = url.credentials {
            self.request.authorization = .basic(username: credentials.username, password: credentials.password)
        }
        try checkSyntax()
    }

    var usesTLS: Bool { address.scheme == "https" }

    var isAtFirstOrigin: Bool { address.hasSameOrigin(as: firstAddress) }

    var tls: TLSOptions { usesTLS && isAtFirstOrigin ? request.tls : TLSOptions() }

    /// The hop that `response` redirects to, or nil if it is the answer.
    func following(_ response: ClientResponse) throws(ClientError) -> Hop? {
        guard request.followsRedirects, [301, 302, 303, 307, 308].contains(response.status),
            let location = response.headers.values(of: "Location").first
        else { return nil }
        guard redirectCount < Self.redirectLimit else { throw refusal("there were \(Self.redirectLimit) before it") }
        guard let destination = url.resolving(location), let nextAddress = destination.inASCII else {
            throw refusal("it leads to no http or https URL")
        }

        var next = self
        (next.url, next.address) = (destination, nextAddress)
        next.redirectCount += 1
        if response.status == 303 ? request.method != "HEAD" : response.status < 303 && request.method == "POST" {
            next.request.method = "GET"
            next.request.body = nil
            next.request.headers["Content-Type"] = nil
        }
        guard !nextAddress.hasSameOrigin(as: address) else { return next }
        guard next.request.body?.isEmpty ?? true else {
            throw refusal("it would send the request's body to \(destination.scheme)://\(destination.authority)")
        }
        next.request.authorization = nil
        next.request.headers = [:]
        for name in Self.harmlessHeaders { next.request.headers[name] = request.headers[name] }
        return next
    }

    private func refusal(_ reason: String) -> ClientError {
        .badRedirect(host: url.authority, reason: reason)
    }

    /// libcurl sends what it is given, line breaks included.
    private func checkSyntax() throws(ClientError) {
        guard Headers.isValid(name: request.method) else { throw .badRequest(part: "the method") }
        for field in request.headers.fields {
            guard Headers.isValid(name: field.name) else { throw .badRequest(part: "a header's name") }
            guard Headers.isValid(value: field.value) else { throw .badRequest(part: "the header \(field.name)") }
        }
        switch request.authorization {
        case .basic(let username, let password) where !Headers.isValid(value: username + password):
            throw .badRequest(part: "the username or password")
        case .bearer(let token) where !Headers.isValid(value: token):
            throw .badRequest(part: "the token")
        default: break
        }
    }
}
