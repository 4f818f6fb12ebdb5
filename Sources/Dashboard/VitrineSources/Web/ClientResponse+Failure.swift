import VitrineClient
import VitrineFormats
import VitrineSupport

extension ClientResponse {
    /// An unwanted status as an error. The body is left out, since it may echo the request's secrets.
    public func failure(at now: Timestamp) -> SourceError {
        let server = WebURL(url)?.authority ?? "The server"
        return SourceError("\(server) answered \(statusInWords).\(advice)", retryAfter: pause(at: now))
    }

    /// nginx finishes a handshake without the certificate that it asked for, and refuses the request instead.
    var advice: String {
        guard lacksClientCertificate, [400, 401, 403].contains(status) else { return "" }
        return " It asked for a client certificate; set \"client-certificate\"."
    }

    /// "with status 404 (not found)"
    var statusInWords: String {
        let meaning: String? =
            switch status {
            case 401: "credentials are missing or wrong"
            case 403: "access is forbidden"
            case 404: "not found"
            case 405: "the method is not allowed"
            case 429: "too many requests"
            case 502...504: "the service is unavailable"
            case 500...: "a fault on its side"
            default: nil
            }
        return "with status \(status)" + (meaning.map { " (\($0))" } ?? "")
    }

    /// `Retry-After` is a number of seconds or a date.
    private func pause(at now: Timestamp) -> Duration? {
        guard let text = headers["Retry-After"] else { return nil }
        return Int(text).map { .seconds($0) } ?? DateText.milliseconds(parsing: text).map { .milliseconds($0 - now) }
    }
}
