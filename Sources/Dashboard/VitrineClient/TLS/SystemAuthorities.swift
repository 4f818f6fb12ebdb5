import CVitrineCurl
import VitrineLoop

/// Where the machine keeps the authorities that it trusts, chosen as the curl command chooses.
package struct SystemAuthorities {
    /// The archive brings Debian's libcurl to other systems, so these follow its own: Red Hat's, SUSE's and the rest's.
    private static let otherBundles = [
        "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem", "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem",
    ]

    private let environment: [String: String]

    package init(environment: [String: String]) {
        self.environment = environment.filter { !$0.value.isEmpty }
    }

    /// For a library that reads it by itself.
    package var bundlePath: String? { bundle?.path }

    var bundle: PEMFile? {
        for name in ["CURL_CA_BUNDLE", "SSL_CERT_FILE"] {
            if let path = environment[name] { return PEMFile(path: path, name: name) }
        }
        // Unlike one that was named, the usual bundle may be missing.
        let usual = [builtIn(\.cainfo)].compactMap(\.self) + Self.otherBundles
        return usual.first { FileVersion(at: $0)?.size ?? 0 > 0 }.map { PEMFile(path: $0, name: $0) }
    }

    /// Separated by colons.
    var folders: String? {
        (environment["CURL_CA_BUNDLE"] == nil ? environment["SSL_CERT_DIR"] : nil) ?? builtIn(\.capath)
    }

    private func builtIn(_ setting: (curl_version_info_data) -> UnsafePointer<CChar>?) -> String? {
        setting(curl_version_info(CURLVERSION_TENTH).pointee).map { String(cString: $0) }
    }
}
