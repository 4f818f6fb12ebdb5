import VitrineJSON

extension RepositoryPage {
    /// Reads a search's reply, leaving out whatever is private or beyond GitHub's reach.
    package init(reply: JSON, number: Int, next: Int?) throws(GitHubError) {
        guard let items = reply["items"]?.array else { throw .unreadable("it has no list of repositories.") }
        guard !items.isEmpty || reply["incomplete_results"]?.bool != true else { throw .searchTimedOut }
        let room = max(0, Self.reach - (number - 1) * Self.size)
        self.init(
            repositories: try items.prefix(room).map(Repository.init).filter { !$0.isPrivate },
            next: next != nil && room > Self.size ? number + 1 : nil,
            total: reply["total_count"]?.int ?? items.count)
    }

    /// Whether these are the results for `language`. Beside another term, GitHub ignores a language that it does not
    /// know, and answers with a mixture. For an alias, such as `bash`, all results share one other name.
    func isAbout(_ language: Language) -> Bool {
        let found = Set(repositories.map { $0.language.map { Language($0) } })
        return found.contains(language) || found.count == 1 || (language.isCommon && !found.isEmpty)
    }
}
