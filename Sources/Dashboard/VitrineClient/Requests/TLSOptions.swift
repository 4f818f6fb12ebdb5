/// How to talk TLS with one origin.
public struct TLSOptions: Hashable, Sendable {
    package var verifies = true
    /// The name to send as SNI and to find in the certificate, in place of the URL's host.
    package var serverName: String?
    /// A PEM file. It also holds the key, unless there is a `clientKeyFile`.
    package var clientCertificateFile: String?
    package var clientKeyFile: String?

    /// Verifies the server, and shows no certificate.
    public init() {}
}
