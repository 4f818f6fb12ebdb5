import VitrineClient

extension ConfigKeys {
    /// Reads the key that names further certificate authorities to trust.
    public var certificateAuthorityFile: String? {
        optional("ca", .path, "A PEM file of further certificate authorities to trust.")
    }
}

extension TLSOptions {
    /// Reads the keys that say how a server is verified, and which certificate it is shown.
    public init(_ keys: ConfigKeys) {
        self.init()
        verifies = keys.optional("verify", .bool, "Whether to verify the certificate. The default is true.") ?? true
        serverName = keys.optional(
            "server-name", .hostName, "The name to ask for in TLS and to verify, in place of the address's host.")
        clientCertificateFile = keys.optional(
            "client-certificate", .path, "A PEM file with the certificate to show to the server.")
        clientKeyFile = keys.optional(
            "client-key", .path, "A PEM file with its private key, unless that is in the same file.")
        if clientKeyFile != nil, !keys.has("client-certificate") {
            keys.reject("client-key", "it needs a \"client-certificate\" beside it")
        }
    }
}

extension ConfigValue where Value == String {
    fileprivate static var hostName: Self {
        text.validated("expected a host's name, such as nas.example.com, without scheme or port") { name in
            !name.isEmpty && name.allSatisfy { $0.isLetter || $0.isNumber || "-._".contains($0) }
        }
    }
}
