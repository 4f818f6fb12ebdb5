import VitrineConfig
import VitrineJSON
import VitrineRx
import VitrineSupport

/// `type: github`
struct GitHubSource: PolledJSONSource {
    enum Query: String, CaseIterable {
        case top, repository, pulls, runs, releases
    }

    /// Without a token GitHub allows 60 requests an hour, and a fetch takes one or two.
    static let defaultInterval = Duration.seconds(600)

    private let query: Query
    private let repository: RepositoryName
    private let language: Language
    private let limit: Int
    private let branch: String?
    private let workflow: String?

    init(_ keys: ConfigKeys) {
        let query = keys.optional(
            "query", .choice(Query.self), "What to ask for. The default is repository if one is named, or else top.")
        let repository = keys.optional(
            "repository", .repositoryName.takingVariables(.plain), "OWNER/NAME, for every query but top.")
        self.query = query ?? (keys.has("repository") ? .repository : .top)
        self.repository = repository ?? .placeholder
        language =
            keys.optional("language", .language.takingVariables(.plain), "For top. The default is Swift.") ?? .swift
        limit = keys.optional("limit", .integer(in: 1...100), "The most items in a list. The default is 10.") ?? 10
        branch = keys.optional(
            "branch", .text.takingVariables(.plain), "Only runs on this branch, or pull requests into it.")
        workflow = keys.optional(
            "workflow", .workflow.takingVariables(.plain), "Only runs of this workflow: its file's name, or its id.")

        if self.query != .top && !keys.has("repository") {
            keys.reject("the \(self.query) query needs a repository, as OWNER/NAME")
        }
        for key in self.query.foreignKeys where keys.has(key) {
            keys.reject(key, "the \(self.query) query takes no \(key)")
        }
    }

    func json(in context: SourceContext) -> Single<JSON> {
        value(in: context).catch { error in
            guard let error = error as? GitHubError else { throw error }
            let cause = error.status == 404 && query != .top ? missing : error.description
            throw SourceError(cause, retryAfter: error.retryAfter)
        }
    }

    private var missing: String {
        let subject = (workflow.map { "the workflow \($0) of " } ?? "") + repository.text
        return "GitHub did not find \(subject) (404). Check the name; a private repository needs GITHUB_TOKEN."
    }

    private func value(in context: SourceContext) -> Single<JSON> {
        let github = context.services.github
        switch query {
        case .top:
            return pages(from: 1, in: context).map { GitHubValues.top($0, limit: limit) }
        case .repository:
            return github.api.get(repository.path, timeout: context.timeout) { reply, _ in
                GitHubValues.figures(of: try Repository(reply: reply))
            }
        case .pulls:
            let filters = [("state", "open")] + (branch.map { [("base", $0)] } ?? [])
            return GitHubList(path: repository.path + "/pulls", filters: filters, context: context) {
                GitHubValues.pull($0)
            }
            .value(limit: limit)
        case .releases:
            // A release lists all its files, so a hundred could make too large a reply.
            return GitHubList(path: repository.path + "/releases", searchSize: 30, context: context) {
                GitHubValues.release($0)
            }
            .value(limit: limit)
        case .runs:
            let path = repository.path + "/actions" + (workflow.map { "/workflows/\($0)" } ?? "") + "/runs"
            let filters = branch.map { [("branch", $0)] } ?? []
            // GitHub matches the branch's name in forks too, and has no filter that leaves only them out.
            return GitHubList(path: path, filters: filters, field: "workflow_runs", context: context) {
                [branch, name = repository.text] run in
                if branch != nil, GitHubValues.isFromFork(run, of: name) { return .none }
                return GitHubValues.run(run)
            }
            .value(limit: limit)
        }
    }

    private func pages(from number: Int, in context: SourceContext) -> Single<[RepositoryPage]> {
        context.services.github.search.page(number, of: language, .cached, timeout: context.timeout).flatMap { page in
            guard let next = page.next, number * RepositoryPage.size < limit else { return .just([page]) }
            return pages(from: next, in: context).map { [page] + $0 }
        }
    }
}

extension GitHubSource.Query {
    /// The keys that only other queries take.
    fileprivate var foreignKeys: [String] {
        switch self {
        case .top: ["repository", "branch", "workflow"]
        case .repository: ["language", "limit", "branch", "workflow"]
        case .pulls: ["language", "workflow"]
        case .runs: ["language"]
        case .releases: ["language", "branch", "workflow"]
        }
    }
}

extension RepositoryName {
    fileprivate static var placeholder: Self { Self(owner: "OWNER", name: "NAME") }
}

extension ConfigValue where Value == RepositoryName {
    fileprivate static var repositoryName: Self {
        parsed(placeholder: .placeholder, expecting: "OWNER/NAME, such as swiftlang/swift") { RepositoryName($0) }
    }
}

extension ConfigValue where Value == String {
    fileprivate static var workflow: Self {
        text.validated("expected a workflow's file name, such as ci.yml, or its id") { name in
            PercentCoding.encode(name) == name && name.contains { $0 != "." }
        }
    }
}
