import CVitrineCurl
import Glibc
import VitrineSupport

/// One mail as a libcurl handle. It needs a thread of its own, since libcurl blocks until the server has accepted the
/// message, even within a multi handle.
struct MailTransfer: Sendable {
    let mail: Mail
    let server: MailServer
    let address: WebURL
    let tls: TLSSetup
    let timeout: Duration

    private var login: WebURL.Credentials? {
        server.login ?? WebURL(server.url, schemes: MailServer.schemes)?.credentials
    }

    func perform() throws {
        guard let handle = curl_easy_init() else {
            throw ClientError(CURLE_OUT_OF_MEMORY, systemError: 0, host: address.authority)
        }
        let recipients = CurlList(mail.to.map { "<\($0)>" })
        var message = mail.message
        try message.withUnsafeMutableBytes { bytes in
            let file = fmemopen(bytes.baseAddress, bytes.count, "r")
            defer {
                curl_easy_cleanup(handle)
                file.map { _ = fclose($0) }
                withExtendedLifetime((recipients, tls)) {}
            }
            guard let file else { throw ClientError(CURLE_OUT_OF_MEMORY, systemError: 0, host: address.authority) }
            configure(handle)
            curl_easy_set_pointer(handle, CURLOPT_MAIL_RCPT, recipients.first)
            curl_easy_set_pointer(handle, CURLOPT_READDATA, file)
            let code = curl_easy_perform(handle)
            if code != CURLE_OK { throw error(code, of: handle) }
        }
    }

    private func configure(_ handle: UnsafeMutableRawPointer) {
        curl_easy_set_text(handle, CURLOPT_URL, "\(address.scheme)://\(address.host):\(address.port)")
        curl_easy_set_text(handle, CURLOPT_PROTOCOLS_STR, "smtp,smtps")
        curl_easy_set_text(handle, CURLOPT_PROXY, "")
        curl_easy_set_text(handle, CURLOPT_MAIL_FROM, "<\(mail.from)>")
        curl_easy_set_text(handle, CURLOPT_USERNAME, login?.username)
        curl_easy_set_text(handle, CURLOPT_PASSWORD, login?.password)
        if server.startsTLS { curl_easy_require_tls(handle) }
        curl_easy_set_number(handle, CURLOPT_TIMEOUT_MS, timeout.milliseconds)
        // One colleague who has left must not keep an alert from the others.
        curl_easy_allow_refused_recipients(handle)
        for option in [CURLOPT_NOSIGNAL, CURLOPT_UPLOAD, CURLOPT_QUICK_EXIT] {
            curl_easy_set_number(handle, option, 1)
        }
        curl_easy_set_number(handle, CURLOPT_CONNECT_ONLY, mail.to.isEmpty ? 1 : 0)
        CurlOptions(handle: handle).configureTLS(with: tls)
    }

    private func error(_ code: CURLcode, of handle: UnsafeMutableRawPointer) -> any Error {
        let (host, reply) = (address.authority, curl_easy_get_number(handle, CURLINFO_RESPONSE_CODE))
        switch code {
        case CURLE_USE_SSL_FAILED:
            return ClientError.tls(
                host: host, reason: "it offers no STARTTLS; use smtps://, or set \"starttls: false\"")
        case CURLE_SSL_CONNECT_ERROR:
            return ClientError.tls(
                host: host, reason: "the handshake failed; smtps:// is for port 465, smtp:// for 587")
        case CURLE_PEER_FAILED_VERIFICATION:
            let verdict = curl_easy_get_number(handle, CURLINFO_SSL_VERIFYRESULT)
            let failure = TLSFailure(code, verdict: verdict, handshake: Handshake(), options: server.tls)
            return ClientError.tls(host: host, reason: failure?.reason ?? "its certificate is not valid")
        case CURLE_OPERATION_TIMEDOUT: return ClientError.timedOut(host: host, after: timeout)
        case CURLE_LOGIN_DENIED:
            return MailRefusal(description: "\(host) refused the username or the password.", isOfMessage: false)
        case _ where reply >= 400:
            let advice = reply == 530 ? " It wants TLS, or a \"username\" and a \"password\"." : ""
            let isOfMessage = code == CURLE_WEIRD_SERVER_REPLY && [552, 554].contains(reply)
            let what = code == CURLE_SEND_ERROR ? "the sender or the recipients" : "the mail"
            return MailRefusal(
                description: "\(host) refused \(what) with code \(reply).\(advice)", isOfMessage: isOfMessage)
        case CURLE_WEIRD_SERVER_REPLY: return ClientError.badReply(host: host, reason: "it is not SMTP")
        default: return ClientError(code, systemError: curl_easy_get_number(handle, CURLINFO_OS_ERRNO), host: host)
        }
    }
}
