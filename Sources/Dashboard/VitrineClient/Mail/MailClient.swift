import VitrineRx

/// Hands mail to an SMTP server. If the server will not take it, the failure is a ``MailRefusal``.
public protocol MailClient: AnyObject {
    /// Disposal cannot take back a mail that is under way.
    func send(_ mail: Mail, through server: MailServer, timeout: Duration) -> Single<Void>
}

/// A message and its envelope.
public struct Mail: Sendable {
    /// Is for nobody, so the client connects, signs in and leaves.
    public static let greeting = Mail(from: "", to: [], message: Array("\r\n".utf8))

    /// Bare addresses.
    package let from: String
    package let to: [String]
    /// Its headers and its body, with CRLF.
    package let message: [UInt8]

    /// `from` and `to` are bare addresses. `message` is its headers and its body, with CRLF.
    public init(from: String, to: [String], message: [UInt8]) {
        (self.from, self.to, self.message) = (from, to, message)
    }
}

/// An SMTP server, and how to get in.
public struct MailServer: Sendable {
    /// Those that its URL may have.
    public static let schemes = ["smtp", "smtps"]

    package let url: String
    /// Whether a connection that starts without TLS must switch to it.
    public var startsTLS = true
    /// It takes the place of a user and a password in the URL.
    public var login: WebURL.Credentials?
    /// How it is verified.
    public var tls = TLSOptions()
    /// A PEM file of further certificate authorities to trust.
    public var certificateAuthorityFile: String?

    /// The server at `smtp://HOST:PORT` or `smtps://HOST:PORT`.
    public init(url: String) { self.url = url }
}

/// The server's answer that it will not take a mail. It quotes nothing that the server said but its code.
public struct MailRefusal: Error, CustomStringConvertible {
    /// The refusal, in a sentence.
    public let description: String
    /// Whether it objects to this message for good, and not to the connection, the login or an address.
    public let isOfMessage: Bool
}
