import VitrineHTTP
import VitrineRx
import VitrineSupport

/// Fetches from other servers. Each subscription makes its own request, and disposal cancels it.
///
/// Any status is an answer. A failure to get one is an error that viewers may see, since it names only the host.
public protocol HTTPClient: AnyObject {
    /// The whole reply.
    func send(_ request: ClientRequest) -> Single<ClientResponse>
    /// The head, then the body as it arrives. The timeout ends with the head, and the body may be endless.
    func stream(_ request: ClientRequest) -> Observable<ClientEvent>
    /// Whether a request for `url` would be refused because the server runs offline.
    func refuses(_ url: String) -> Bool
}

/// What to fetch, and how.
public struct ClientRequest: Equatable, Sendable {
    /// How a request says who makes it.
    public enum Authorization: Equatable, Sendable {
        case basic(username: String, password: String)
        case bearer(String)
    }

    /// An http or https URL. A user and password in it serve as basic authorization, unless another is given.
    public var url: String
    /// Such as `GET`.
    public var method: String
    /// Sent besides those that the client adds.
    public var headers: Headers
    /// Nil for none.
    public var body: [UInt8]?
    /// Nil for none but what the URL holds.
    public var authorization: Authorization?
    /// A PEM file of further certificate authorities to trust.
    public var certificateAuthorityFile: String?
    /// For the origin of `url` alone, wherever redirects lead.
    public var tls = TLSOptions()
    /// For the whole exchange, redirects included.
    public var timeout: Duration
    /// The most bytes that the body may have after decompression.
    public var sizeLimit: Int
    /// Whether a redirect is followed, rather than taken for the answer.
    public var followsRedirects: Bool
    /// Makes a new connection each time, since a certificate is shown only then.
    public var wantsCertificateExpiry: Bool
    /// Only connects to the URL's host and port, with a TLS handshake for https. The response's status is 0.
    public var connectsOnly: Bool
    /// Whether that takes the way that a request would, and not the direct one.
    package var connectsThroughProxy = false
    /// Makes a new connection, since libcurl sends a request again if an old one dies before it has answered.
    public var isSentOnce = false
    /// Lets the server choose between Basic and Digest authentication, at the cost of a first request without either.
    public var allowsDigest = false
    /// A Unix socket to connect to, in place of the URL's host.
    public var socketPath: String?

    /// A GET, unless it is told otherwise.
    public init(
        url: String, method: String = "GET", headers: Headers = [:], body: [UInt8]? = nil,
        authorization: Authorization? = nil, certificateAuthorityFile: String? = nil, timeout: Duration = .seconds(10),
        sizeLimit: Int = 16 << 20, followsRedirects: Bool = true, wantsCertificateExpiry: Bool = false,
        connectsOnly: Bool = false
    ) {
        self.url = url
        self.method = method
        self.headers = headers
        self.body = body
        self.authorization = authorization
        self.certificateAuthorityFile = certificateAuthorityFile
        self.timeout = timeout
        self.sizeLimit = sizeLimit
        self.followsRedirects = followsRedirects
        self.wantsCertificateExpiry = wantsCertificateExpiry
        self.connectsOnly = connectsOnly
    }
}

/// What a server answered.
public struct ClientResponse: Equatable, Sendable {
    /// Such as 200.
    public var status: Int
    /// Those of the last reply, after any redirects.
    public var headers: Headers
    /// Decompressed.
    public var body: [UInt8]
    /// Where the answer came from after any redirects, without user or password.
    public var url: String
    /// How long the exchange took.
    public var elapsed: Duration
    /// When the first of the servers' certificates on the way here runs out, if that was asked for.
    public var certificateExpiry: Timestamp?
    /// Whether the server asked for a client certificate and got none. Some then refuse with a status.
    package var lacksClientCertificate = false

    /// Makes one up, as a test does.
    public init(
        status: Int = 200, headers: Headers = [:], body: [UInt8] = [], url: String = "", elapsed: Duration = .zero,
        certificateExpiry: Timestamp? = nil
    ) {
        self.status = status
        self.headers = headers
        self.body = body
        self.url = url
        self.elapsed = elapsed
        self.certificateExpiry = certificateExpiry
    }

    /// Whether its status is from 200 to 299.
    public var isSuccess: Bool { (200..<300).contains(status) }
}

/// A part of a streamed response.
public enum ClientEvent: Equatable, Sendable {
    /// Comes first and once, with an empty body.
    case head(ClientResponse)
    case chunk([UInt8])
}

extension HTTPClient {
    /// Holds a connection that another library makes to the same rule as a request.
    public func checkContact(with server: WebURL) throws {
        if refuses("http://\(server.host)") { throw ClientError.offline(host: server.authority) }
    }
}
