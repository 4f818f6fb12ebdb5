import VitrineFormats
import VitrineSupport

/// Why GitHub gave no data, in words for viewers. A failure to reach it at all is a ``ClientError``.
package enum GitHubError: Error, Equatable, CustomStringConvertible {
    case rateLimited(until: Timestamp, wait: Duration)
    case unknownLanguage(String)
    case unknownRepository(String)
    case badToken
    case status(Int, message: String?)
    case unreadable(String)
    case searchTimedOut

    /// Whether GitHub has said that there is no such thing, which asking again would not change.
    package var isFinal: Bool {
        switch self {
        case .unknownLanguage, .unknownRepository: true
        default: false
        }
    }

    package var status: Int? {
        if case .status(let status, _) = self { status } else { nil }
    }

    var retryAfter: Duration? {
        if case .rateLimited(_, let wait) = self { wait } else { nil }
    }

    package var description: String {
        switch self {
        case .rateLimited(let until, let wait):
            let time = DateText.iso(until).dropFirst("2025-03-04T".count).prefix("05:06:07".count)
            let seconds = (wait + .milliseconds(999)).components.seconds
            let span = seconds < 120 ? "\(seconds) s" : "\((seconds + 59) / 60) min"
            return "GitHub's rate limit is used up. Try again in \(span), at \(time) UTC."
        case .unknownLanguage(let name):
            return "Unknown language: GitHub has no repositories in \"\(name)\". Check the spelling, or choose another."
        case .unknownRepository(let name):
            return "The repository \(Suggestion.quoted(name)) was not found on GitHub. It may be private, or gone."
        case .badToken:
            return "GitHub refused the token (401). Renew GITHUB_TOKEN, or unset it."
        case .status(let status, let message):
            return "GitHub answered with status \(status)" + (message.map { " (\($0))." } ?? ".")
        case .unreadable(let cause):
            return "GitHub's reply could not be read: \(cause)"
        case .searchTimedOut:
            return "GitHub's search ran out of time before it found anything. Try again."
        }
    }
}
