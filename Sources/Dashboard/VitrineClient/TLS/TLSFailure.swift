import CVitrineCurl

/// Why a secure connection failed, and which key would mend it. It quotes nothing that the server or a file holds.
struct TLSFailure {
    private static let brokenConnections = [
        CURLE_SSL_CONNECT_ERROR, CURLE_SSL_CLIENTCERT, CURLE_SEND_ERROR, CURLE_RECV_ERROR, CURLE_GOT_NOTHING,
    ]
    private static let trustAdvice = "name it in \"ca\", or set \"verify: false\""

    private let cause: String
    private let advice: String?

    /// Nil if TLS is not the cause. `verdict` is OpenSSL's on the server's certificate.
    init?(_ code: CURLcode, verdict: Int, handshake: Handshake, options: TLSOptions) {
        let isBroken = Self.brokenConnections.contains(code)
        if handshake.speaksTLS == false {
            (cause, advice) = ("it answered without TLS, as plain http does", "use http://, or leave out \"tls\"")
        } else if code == CURLE_PEER_FAILED_VERIFICATION, handshake.alert == nil {
            (cause, advice) = Self.explain(verdict: Int32(clamping: verdict), options: options)
        } else if handshake.asksForCertificate, isBroken || handshake.alert != nil {
            (cause, advice) = Self.explainRefusal(alert: handshake.alert, options: options)
        } else if let alert = handshake.alert {
            (cause, advice) = Self.explain(alert: alert)
        } else if code == CURLE_SSL_CONNECT_ERROR, handshake.speaksTLS == nil {
            (cause, advice) = ("it hung up without answering the handshake; it may speak only plain http", nil)
        } else if code == CURLE_SSL_CONNECT_ERROR {
            (cause, advice) = ("the handshake broke off, or its TLS is too old or too weak", nil)
        } else {
            return nil
        }
    }

    init(verdict: Int32, options: TLSOptions) { (cause, advice) = Self.explain(verdict: verdict, options: options) }

    var reason: String { cause + (advice.map { "; \($0)" } ?? "") }

    func error(at hop: Hop) -> ClientError {
        let scope = hop.isAtFirstOrigin ? "" : " (a redirect led here, and only \"ca\" follows one to another origin)"
        return .tls(host: hop.url.authority, reason: reason + (advice == nil ? "" : scope))
    }

    private static func explain(verdict: Int32, options: TLSOptions) -> (String, String?) {
        switch verdict {
        // libcurl compares the name itself, once OpenSSL is content.
        case X509_V_OK, X509_V_ERR_UNSPECIFIED, X509_V_ERR_HOSTNAME_MISMATCH, X509_V_ERR_IP_ADDRESS_MISMATCH:
            (
                "its certificate is for another name",
                options.serverName == nil ? "give that name as \"server-name\"" : "correct \"server-name\""
            )
        case X509_V_ERR_CERT_HAS_EXPIRED:
            ("its certificate, or an issuer's, has expired", "renew it, or set \"verify: false\"")
        case X509_V_ERR_CERT_NOT_YET_VALID:
            ("its certificate is not yet valid", "check both clocks, or set \"verify: false\"")
        case X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT:
            ("its certificate is self-signed", trustAdvice)
        case X509_V_ERR_SELF_SIGNED_CERT_IN_CHAIN, X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT,
            X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT_LOCALLY, X509_V_ERR_UNABLE_TO_VERIFY_LEAF_SIGNATURE:
            ("its certificate has an unknown issuer", trustAdvice)
        default:
            (
                "its certificate is not valid (\(String(cString: X509_verify_cert_error_string(Int(verdict)))))",
                "replace it, or set \"verify: false\""
            )
        }
    }

    /// A server that hangs up at once may take its alert with it.
    private static func explainRefusal(alert: Int32?, options: TLSOptions) -> (String, String?) {
        guard options.clientCertificateFile != nil else {
            let cause =
                alert == nil ? "it asked for a client certificate, and hung up" : "it wants a client certificate"
            return (cause, "set \"client-certificate\" and \"client-key\"")
        }
        let cause = alert.map { "it refused the client certificate (\(words(for: $0)))" }
        return (cause ?? "it hung up after it was shown the client certificate", "check \"client-certificate\"")
    }

    private static func explain(alert: Int32) -> (String, String?) {
        switch alert {
        case TLS1_AD_PROTOCOL_VERSION: ("it speaks no version of TLS that this machine allows", nil)
        case TLS1_AD_UNRECOGNIZED_NAME: ("it has no certificate for this name", "give its name as \"server-name\"")
        default: ("it refused the handshake (\(words(for: alert)))", "if it serves several names, set \"server-name\"")
        }
    }

    private static func words(for alert: Int32) -> String {
        String(cString: SSL_alert_desc_string_long(alert))
    }
}
