import VitrineSupport

/// Why a request got no answer. Viewers may see the description, so of the URL it names only the host.
package enum ClientError: Error, Equatable, CustomStringConvertible {
    case badURL
    /// The method, a header or the credentials could not be sent as they are.
    case badRequest(part: String)
    /// One of our own certificate, key or authority files. `name` is its key or variable, since a secret may have been
    /// pasted in place of its path.
    case badFile(name: String, reason: String)
    case offline(host: String)
    case unreachable(host: String, reason: String)
    case timedOut(host: String, after: Duration)
    case tooLarge(host: String, limit: Int)
    case tls(host: String, reason: String)
    case badRedirect(host: String, reason: String)
    case badReply(host: String, reason: String)

    package var description: String {
        switch self {
        case .badURL: "The URL is not valid. It must start with http:// or https:// and name a host."
        case .badRequest(let part): "The request cannot be sent: \(part) holds a character that is not allowed there."
        case .badFile(let name, let reason): "The file in \"\(name)\" cannot be used: \(reason)."
        case .offline(let host): "The server runs offline, so \(host) was not contacted."
        case .unreachable(let host, let reason): "Could not reach \(host): \(reason)."
        case .timedOut(let host, let timeout): "No complete reply came from \(host) within \(timeout.inWords)."
        case .tooLarge(let host, let limit): "The reply from \(host) is larger than \(limit.bytesInWords)."
        case .tls(let host, let reason): "Could not connect securely to \(host): \(reason)."
        case .badRedirect(let host, let reason): "A redirect from \(host) was not followed: \(reason)."
        case .badReply(let host, let reason): "The reply from \(host) could not be read: \(reason)."
        }
    }
}
