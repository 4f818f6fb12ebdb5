import CVitrineCurl

/// The authorities that a server's certificate may lead to, ready for any number of connections.
///
/// libcurl keeps parsed authorities only when they all come from one file, and only for one such file at a time.
/// It is filled off the loop, and then used only on it. The compiler cannot check that of a C pointer.
final class AuthorityStore: @unchecked Sendable {
    let handle = X509_STORE_new()

    /// `folders` are separated by colons. OpenSSL reads from them one certificate at a time, as they are needed.
    init(_ certificates: [Certificates], folders: String?) {
        for certificate in certificates.flatMap(\.handles) { X509_STORE_add_cert(handle, certificate) }
        if let folders { X509_STORE_load_path(handle, folders) }
        // As in libcurl, an intermediate or a server's own certificate may be trusted without its root.
        X509_STORE_set_flags(handle, UInt(X509_V_FLAG_TRUSTED_FIRST | X509_V_FLAG_PARTIAL_CHAIN))
        ERR_clear_error()
    }

    deinit {
        X509_STORE_free(handle)
    }
}
