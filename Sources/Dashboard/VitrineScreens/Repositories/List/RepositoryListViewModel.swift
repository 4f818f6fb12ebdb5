import VitrineFlow
import VitrineRx
import VitrineSources

/// GitHub's most-starred repositories in one language.
struct RepositoryListViewModel: ViewModel {
    struct Input {
        let isVisible: Driver<Bool>
        let reload: Signal<Void>
        let loadMore: Signal<Void>
        let selectRepository: Signal<RowID>
        let showSample: Signal<Void>
        let dismissAlert: Signal<Void>
    }

    struct Output {
        let title: Driver<String>
        let repositories: Driver<[RepositoryRow]>
        let isLoading: Driver<Bool>
        let alertMessage: Driver<String?>
        let canLoadMore: Driver<Bool>
        let canShowSample: Driver<Bool>
        let isSample: Driver<Bool>
        // These two are for the coordinator.
        let listing: Driver<Listing>
        let selection: Signal<Repository>
    }

    let language: Observable<Language>
    let github: GitHub

    func transform(input: Input) -> Output {
        let requests = Signal<ListingLoader.Request>.merge(
            input.reload.map { .reload }, input.loadMore.map { .loadMore }, input.showSample.map { .showSample },
            input.dismissAlert.map { .dismissAlert })
        let listing = ListingLoader(github: github, isVisible: input.isVisible).listings(of: language, on: requests)
        let repositories = listing.map(\.repositories).distinctUntilChanged()
        // An id that is no longer in the list is a stale click.
        let selection = input.selectRepository.withLatestFrom(repositories) { id, all in all.first { RowID($0) == id } }
        return Output(
            title: listing.map(\.language.name),
            repositories: repositories.map { $0.map(RepositoryRow.init) },
            isLoading: listing.map(\.isLoading),
            alertMessage: listing.map(\.alertMessage),
            canLoadMore: listing.map { $0.nextPage != nil },
            canShowSample: listing.map(\.canShowSample),
            isSample: listing.map(\.isSample),
            listing: listing,
            selection: selection.compactMap { $0 })
    }
}
