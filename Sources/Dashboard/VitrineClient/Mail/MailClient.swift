import VitrineRx

/// Hands mail to an SMTP server. A failure is a ``MailRefusal`` or a ``ClientError``.
package protocol MailClient: AnyObject {
    /// Disposal cannot take back a mail that is under way.
    func send(_ mail: Mail, through server: MailServer, timeout: Duration) -> Single<Void>
}

package struct Mail: Sendable {
    /// Bare addresses.
    package let from: String
    package let to: [String]
    /// Its headers and its body, with CRLF.
    package let message: [UInt8]

    package init(from: String, to: [String], message: [UInt8]) {
        (self.from, self.to, self.message) = (from, to, message)
    }
}

package struct MailServer: Sendable {
    package static let schemes = ["smtp", "smtps"]

    package let url: String
    /// Whether a connection that starts without TLS must switch to it.
    package var startsTLS = true
    /// It takes the place of a user and a password in the URL.
    package var login: WebURL.Credentials?
    package var tls = TLSOptions()
    package var certificateAuthorityFile: String?

    package init(url: String) { self.url = url }
}

/// The server's answer that it will not take a mail. It quotes nothing that the server said but its code.
package struct MailRefusal: Error, CustomStringConvertible {
    package let description: String
    /// Whether it objects to this message for good, and not to the connection, the login or an address.
    package let isOfMessage: Bool
}
