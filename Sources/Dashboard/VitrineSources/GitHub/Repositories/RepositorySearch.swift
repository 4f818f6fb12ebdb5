import VitrineRx
import VitrineSupport

/// GitHub's public repositories, through the one cache that serves everyone.
struct RepositorySearch: RepositoryService {
    private enum Key: Hashable {
        case page(Int, of: Language)
        case repository(String)
    }

    let isSample = false
    private let api: GitHubAPI
    private let clock: Clock
    private let cache: SharedCache<Key, RepositoryPage>

    init(api: GitHubAPI, clock: Clock) {
        self.api = api
        self.clock = clock
        cache = SharedCache(capacity: 200, scheduler: clock.scheduler)
    }

    func page(_ number: Int, of language: Language, _ freshness: Freshness) -> Single<RepositoryPage> {
        page(number, of: language, freshness, timeout: GitHubAPI.usualTimeout)
    }

    func page(_ number: Int, of language: Language, _ freshness: Freshness, timeout: Duration) -> Single<RepositoryPage>
    {
        let unknown = GitHubError.unknownLanguage(language.name)
        guard let qualifier = language.qualifier else { return .error(unknown) }
        let fetch = search(qualifier, page: number, timeout: timeout)
            .catch { throw number == 1 && ($0 as? GitHubError)?.status == 422 ? unknown : $0 }
            .do(onSuccess: { if number == 1 && !$0.isAbout(language) { throw unknown } })
        return cache.value(for: .page(number, of: language), freshness, fetch: fetch)
    }

    func repository(named text: String, in _: Language, _ freshness: Freshness) -> Single<Repository> {
        let unknown = GitHubError.unknownRepository(text)
        guard let name = RepositoryName(text) else { return .error(unknown) }
        return .deferred {
            if freshness == .cached,
                let listed = cache.values.flatMap(\.repositories).first(where: { $0.isNamed(text) })
            {
                return .just(listed)
            }
            let fetch = find(name).map { found in
                guard let found else { throw unknown }
                return RepositoryPage(repositories: [found], next: nil, total: 1)
            }
            return cache.value(for: .repository(text.lowercased()), freshness, fetch: fetch)
                .asObservable().compactMap(\.repositories.first).asSingle()
        }
    }

    /// There are two ways to ask, with a limit each. The second half of the hourly one is left to the sources.
    private func find(_ name: RepositoryName) -> Single<Repository?> {
        let fetched = api.get(name.path) { reply, _ in try Repository(reply: reply) }
            .map { $0.isPrivate ? nil : $0 }
            .catch { ($0 as? GitHubError)?.status == 404 ? .just(nil) : .error($0) }
        let searched = search("\"\(name.name)\" in:name user:\(name.owner)", page: 1)
            .map { $0.repositories.first { $0.isNamed(name.text) } }
            .catch { ($0 as? GitHubError)?.status == 422 ? .just(nil) : .error($0) }
        return .deferred {
            let (first, second) = api.isRunningLow(on: .core) ? (searched, fetched) : (fetched, searched)
            return first.flatMap { $0 == nil ? second : .just($0) }
                .catch { ($0 as? GitHubError)?.retryAfter == nil ? .error($0) : second.failingIfEmpty(with: $0) }
        }
    }

    private func search(_ terms: String, page number: Int, timeout: Duration = GitHubAPI.usualTimeout) -> Single<
        RepositoryPage
    > {
        let query = [
            ("q", api.hasToken ? terms + " is:public" : terms), ("sort", "stars"), ("order", "desc"),
            ("per_page", "\(RepositoryPage.size)"), ("page", "\(number)"),
        ]
        return api.get("/search/repositories", query: query, timeout: timeout) { reply, links in
            try RepositoryPage(reply: reply, number: number, next: links.next)
        }
        .map { page in
            var page = page
            page.fetchedAt = clock.now()
            return page
        }
    }
}

extension Single<Repository?> {
    fileprivate func failingIfEmpty(with error: any Error) -> Self {
        self.do(onSuccess: { if $0 == nil { throw error } })
    }
}
