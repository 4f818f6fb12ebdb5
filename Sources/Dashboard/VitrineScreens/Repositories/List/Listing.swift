import VitrineSources
import VitrineSupport

/// One language's rows as one viewer has them. Title and rows travel together, so they can never disagree.
struct Listing {
    enum Change {
        case began
        case replaced(RepositoryPage, isSample: Bool)
        case extended(RepositoryPage)
        case failed(any Error)
        case alertDismissed
    }

    let language: Language
    private(set) var isSample: Bool
    private(set) var repositories: [Repository] = []
    private(set) var nextPage: Int?
    private(set) var fetchedAt: Timestamp?
    private(set) var isLoading = true
    /// Why the latest request to finish brought nothing.
    private(set) var failure: (any Error)?
    private var isAlertDismissed = false

    init(language: Language, isSample: Bool = false) {
        self.language = language
        self.isSample = isSample
    }

    var alertMessage: String? { isLoading || isAlertDismissed ? nil : failure.map { "\($0)" } }

    /// Samples stand in for a GitHub that cannot be asked, not for a language that does not exist.
    var canShowSample: Bool {
        guard let failure, repositories.isEmpty, !isLoading else { return false }
        return (failure as? GitHubError)?.isFinal != true
    }

    func applying(_ change: Change) -> Listing {
        var next = self
        switch change {
        case .began:
            next.isLoading = true
        case .replaced(let page, let isSample):
            next = Listing(language: language, isSample: isSample).applying(.extended(page))
            next.fetchedAt = page.fetchedAt
        case .extended(let page):
            // Stars change between requests, so a repository can slip onto a second page.
            next.repositories = (repositories + page.repositories).uniqued(by: \.id)
            (next.nextPage, next.isLoading, next.failure) = (page.next, false, nil)
        case .failed(let error):
            (next.failure, next.isLoading, next.isAlertDismissed) = (error, false, false)
        case .alertDismissed:
            next.isAlertDismissed = true
        }
        return next
    }
}
