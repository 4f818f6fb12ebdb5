import CVitrineCurl
import VitrineLoop

/// An endpoint's keys for TLS, as an `SSL_CTX` for one connection that another library makes.
/// It is made off the loop, since it reads files, and then used by one thread at a time.
package final class TLSContext: @unchecked Sendable {
    package let handle = SSL_CTX_new(TLS_client_method())

    private let options: TLSOptions
    /// OpenSSL's on the server's certificate, once that has been shown.
    private var verdict: Int32?

    package init(
        for server: WebURL, options: TLSOptions, trusting authorityFile: String?, environment: [String: String]
    ) throws(ClientError) {
        self.options = options
        defer { ERR_clear_error() }
        if let path = options.clientCertificateFile { try identify(with: path) }
        let name = options.serverName ?? server.hostToResolve
        let parameters = SSL_CTX_get0_param(handle)
        if X509_VERIFY_PARAM_set1_ip_asc(parameters, name) != 1 { X509_VERIFY_PARAM_set1_host(parameters, name, 0) }
        ssl_ask_for_verified_name(handle)
        guard options.verifies else { return }

        let system = SystemAuthorities(environment: environment)
        var trusted: [Certificates] = []
        for case let file? in [system.bundle, authorityFile.map { PEMFile(path: $0, name: "ca") }] {
            trusted.append(try Certificates(in: file))
        }
        let store = AuthorityStore(trusted, folders: system.folders)
        withExtendedLifetime(store) { SSL_CTX_set1_cert_store(handle, store.handle) }
        SSL_CTX_set_verify(handle, SSL_VERIFY_PEER, nil)
        SSL_CTX_set_cert_verify_callback(
            handle,
            { chain, owner in
                let isValid = X509_verify_cert(chain)
                owner.map { Unmanaged<TLSContext>.fromOpaque($0).takeUnretainedValue() }?.verdict =
                    X509_STORE_CTX_get_error(chain)
                return isValid
            }, Unmanaged.passUnretained(self).toOpaque())
    }

    deinit { SSL_CTX_free(handle) }

    /// Why the connection was lost before it was of use, as far as TLS knows.
    package var failure: String {
        if let verdict, verdict != X509_V_OK { return TLSFailure(verdict: verdict, options: options).reason }
        let advice = options.clientCertificateFile == nil ? "wants a" : "refuses the"
        return "the handshake broke off; it may speak no TLS on this port, or it \(advice) \"client-certificate\""
    }

    /// Another library's failures would otherwise be taken for those of libcurl's next connection on this thread.
    package static func forgetErrors() { ERR_clear_error() }

    private func identify(with path: String) throws(ClientError) {
        let (file, keyPath) = (PEMFile(path: path, name: "client-certificate"), options.clientKeyFile)
        _ = try ClientIdentity(certificateFile: file, keyFile: keyPath.map { PEMFile(path: $0, name: "client-key") })
        guard SSL_CTX_use_certificate_chain_file(handle, path) == 1,
            SSL_CTX_use_PrivateKey_file(handle, keyPath ?? path, SSL_FILETYPE_PEM) == 1
        else { throw file.failure("OpenSSL refuses it, as it does a weak key or signature") }
    }
}
