import VitrineClient
import VitrineFormats
import VitrineJSON
import VitrineSupport

package struct Repository: Equatable, Sendable {
    /// Some descriptions run to many thousands of characters, and each goes to every viewer.
    private static let longestDescription = 1000

    package let id: Int
    /// `OWNER/NAME`
    package let name: String
    package let description: String?
    package let url: String?
    package let language: String?
    package let stars: Int
    package let forks: Int
    /// GitHub counts open pull requests among them.
    package let issues: Int
    /// Search results do not have it.
    let watchers: Int?
    package let license: String?
    package let topics: [String]
    package let pushedAt: Timestamp?
    let isPrivate: Bool

    package init(reply: JSON) throws(GitHubError) {
        guard let id = reply["id"]?.int, let name = reply["full_name"]?.string else {
            throw .unreadable("a repository has no id or no name.")
        }
        self.id = id
        self.name = name
        description = reply["description"]?.string.map { text in
            let kept = text.unicodeScalars.prefix(Self.longestDescription)
            return kept.endIndex == text.endIndex ? text : String(kept) + "…"
        }
        url = reply.gitHubLink
        language = reply["language"]?.string
        stars = reply["stargazers_count"]?.int ?? 0
        forks = reply["forks_count"]?.int ?? 0
        issues = reply["open_issues_count"]?.int ?? 0
        watchers = reply["subscribers_count"]?.int
        let identifier = reply["license"]?["spdx_id"]?.string
        license = (identifier == "NOASSERTION" ? nil : identifier) ?? reply["license"]?["name"]?.string
        topics = reply["topics"]?.array?.compactMap(\.string) ?? []
        pushedAt = reply["pushed_at"]?.string.flatMap(DateText.milliseconds)
        isPrivate = reply["private"]?.bool == true || (reply["visibility"]?.string ?? "public") != "public"
    }

    /// GitHub pays no heed to case.
    package func isNamed(_ other: String) -> Bool { name.lowercased() == other.lowercased() }
}

/// `OWNER/NAME`, holding nothing that could change the meaning of a path or a search.
struct RepositoryName {
    let owner: String
    let name: String

    var path: String { "/repos/\(owner)/\(name)" }
    var text: String { "\(owner)/\(name)" }
}

extension RepositoryName {
    init?(_ text: String) {
        let parts = text.split(separator: "/", omittingEmptySubsequences: false)
        let isSound = { (part: Substring) in
            (1...100).contains(part.count) && part != "." && part != ".."
                && part.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-_.".contains($0)) }
        }
        guard parts.count == 2, parts.allSatisfy(isSound) else { return nil }
        self.init(owner: String(parts[0]), name: String(parts[1]))
    }
}

extension JSON {
    /// The page on GitHub of whatever this describes.
    var gitHubLink: String? { self["html_url"]?.string.flatMap { WebLink.resolve($0, against: nil) } }
}
