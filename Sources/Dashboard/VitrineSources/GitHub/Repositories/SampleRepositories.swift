import VitrineFormats
import VitrineJSON
import VitrineRx

/// Invented repositories for any language, written as GitHub's replies and read by the same code.
struct SampleRepositories: RepositoryService {
    private static let owners = ["sample-forge", "sample-labs", "sample-works", "sample-guild", "sample-studio"]
    private static let editions = [
        ("", ""), ("-lite", ", with nothing to configure"), ("-next", ", rebuilt for speed"),
    ]
    private static let licenses = ["MIT", "Apache-2.0", "BSD-3-Clause", "MPL-2.0"]
    private static let projects: [(name: String, summary: String, topics: [String])] = [
        ("lanternfish", "An HTTP client that retries politely", ["http", "networking"]),
        ("quillwork", "Turns Markdown into well-set pages", ["markdown", "typography"]),
        ("tidepool", "An embedded database for time series", ["database", "time-series"]),
        ("paper-kite", "Layout for screens of every size", ["layout", "ui"]),
        ("mossbank", "A cache that knows when to forget", ["cache", "performance"]),
        ("copperline", "Command-line parsing with helpful errors", ["cli", "parser"]),
        ("driftnet", "Collects logs and finds the odd one out", ["logging", "observability"]),
        ("hearthstat", "Charts that read from across a room", ["charts", "visualization"]),
        ("windlass", "Background jobs that survive a restart", ["queue", "scheduler"]),
        ("pebble-test", "Property tests that shrink their failures", ["testing"]),
        ("starling", "Reactive streams in a few hundred lines", ["reactive", "streams"]),
        ("inkcap", "Image resizing without the wait", ["images", "graphics"]),
        ("waymark", "Typed routes and deep links", ["routing", "navigation"]),
        ("thornlock", "Keeps secrets out of source code", ["security"]),
        ("field-notes", "A reading list and worked examples", ["learning", "examples"]),
    ]
    private static let count = projects.count * editions.count

    let isSample = true

    func page(_ number: Int, of language: Language, _: Freshness) -> Single<RepositoryPage> {
        .deferred { .just(try Self.page(number, of: language)) }
    }

    func repository(named name: String, in language: Language, _: Freshness) -> Single<Repository> {
        .deferred {
            let all = try (0..<Self.count).map { try Repository(reply: Self.reply(rank: $0, of: language)) }
            guard let found = all.first(where: { $0.isNamed(name) }) else { throw SampleMissing() }
            return .just(found)
        }
    }

    static func page(_ number: Int, of language: Language) throws(GitHubError) -> RepositoryPage {
        guard language.qualifier != nil else { throw .unknownLanguage(language.name) }
        let ranks = (0..<count).dropFirst((number - 1) * RepositoryPage.size).prefix(RepositoryPage.size)
        let items = ranks.map { reply(rank: $0, of: language) }
        return try RepositoryPage(
            reply: ["total_count": .integer(count), "items": .array(items)], number: number,
            next: ranks.upperBound < count ? number + 1 : nil)
    }

    static func reply(rank: Int, of language: Language) -> JSON {
        // Each language gets an order and figures of its own, the same on every run.
        let seed = language.name.lowercased().utf8.reduce(0) { ($0 * 31 + Int($1)) % 9973 }
        let project = projects[(seed + rank) % projects.count]
        let (suffix, remark) = editions[rank / projects.count]
        let stars = (240_000 + seed * 17) / (rank + 5)
        return [
            "id": .integer(seed * 100 + rank + 1),
            "full_name": .string("\(owners[(seed + rank * 3) % owners.count])/\(project.name)\(suffix)"),
            "description": .string("\(project.summary)\(remark). Written in \(language.name)."),
            // An invented name may be somebody's tomorrow, so the link goes to a topic instead.
            "html_url": .string("https://github.com/topics/\(project.topics.first ?? "")"),
            "language": .string(language.name),
            "stargazers_count": .integer(stars),
            "forks_count": .integer(stars / (7 + rank % 5)),
            "open_issues_count": .integer(stars / (190 + rank * 13)),
            "subscribers_count": .integer(stars / 60),
            "license": ["spdx_id": .string(licenses[rank % licenses.count])],
            "topics": .array(project.topics.map(JSON.string)),
            "pushed_at": .string(DateText.iso(1_767_258_000_000 - rank * 29_000_000)),
        ]
    }
}

private struct SampleMissing: Error, CustomStringConvertible {
    let description = "This repository is not among the samples, and GitHub is not being asked."
}
