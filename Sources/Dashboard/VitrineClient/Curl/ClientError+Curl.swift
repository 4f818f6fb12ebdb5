import CVitrineCurl
import VitrineLoop

extension ClientError {
    /// Works from the code alone, because libcurl's detailed messages may quote the URL.
    init(_ code: CURLcode, systemError: Int, host: String) {
        let cause = systemError == 0 ? nil : SystemError(code: Int32(clamping: systemError)).description
        self =
            switch code {
            case CURLE_URL_MALFORMAT: .badURL
            case CURLE_COULDNT_RESOLVE_HOST: .unreachable(host: host, reason: "its name could not be looked up")
            case CURLE_COULDNT_RESOLVE_PROXY:
                .unreachable(host: host, reason: "the proxy's name could not be looked up")
            case CURLE_COULDNT_CONNECT: .unreachable(host: host, reason: cause ?? "no connection could be made")
            case CURLE_OPERATION_TIMEDOUT: .unreachable(host: host, reason: "the connection timed out")
            case CURLE_SEND_ERROR, CURLE_RECV_ERROR: .unreachable(host: host, reason: cause ?? "the connection broke")
            case CURLE_GOT_NOTHING: .unreachable(host: host, reason: "it closed the connection without a reply")
            case CURLE_SSL_CERTPROBLEM:
                .badFile(name: "client-certificate", reason: "OpenSSL refuses it, as it does a weak key or signature")
            case CURLE_UNSUPPORTED_PROTOCOL, CURLE_WEIRD_SERVER_REPLY: .badReply(host: host, reason: "it is not HTTP")
            case CURLE_PARTIAL_FILE: .badReply(host: host, reason: "it ended early")
            case CURLE_BAD_CONTENT_ENCODING: .badReply(host: host, reason: "its compression is damaged or unknown")
            default: .badReply(host: host, reason: String(cString: curl_easy_strerror(code)))
            }
    }
}
