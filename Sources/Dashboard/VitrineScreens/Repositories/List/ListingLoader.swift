import VitrineRx
import VitrineSources

/// Keeps one viewer's ``Listing`` in step with their language and what they ask for. The list and the widget share it.
struct ListingLoader {
    enum Request {
        /// Takes whatever the shared cache has by now.
        case refresh
        /// Asks GitHub again, also from the samples.
        case reload
        case loadMore
        case showSample
        case dismissAlert
    }

    let github: GitHub
    let isVisible: Driver<Bool>

    func listings(of language: Observable<Language>, on requests: Signal<Request>) -> Driver<Listing> {
        let latest = BehaviorRelay<Listing?>(value: nil)
        // A new language disposes of all that was under way for the last, so a late reply has nowhere to land.
        return language.distinctUntilChanged()
            .flatMapLatest { language in
                let empty = Listing(language: language, isSample: latest.value?.isSample ?? false)
                return changes(on: requests.startWith(.refresh)) { latest.value ?? empty }
                    .scan(empty) { $0.applying($1) }
                    .startWith(empty)
            }
            .do(onNext: latest.accept)
            .asDriver(onErrorDriveWith: .empty())
    }

    private func changes(on requests: Signal<Request>, to current: @escaping () -> Listing)
        -> Observable<Listing.Change>
    {
        let reload = Action { (service: any RepositoryService, freshness: Freshness) in
            load(service.page(1, of: current().language, freshness)) { .replaced($0, isSample: service.isSample) }
        }
        let loadMore = Action(enabledIf: reload.isEnabled) { (number: Int) in
            load(service(for: current()).page(number, of: current().language, .cached), as: Listing.Change.extended)
                .take(until: reload.isExecuting.filter { $0 })
        }
        let changes = { (request: Request) -> Observable<Listing.Change> in
            switch request {
            case .refresh: reload.execute((service(for: current()), .cached))
            case .reload: reload.execute((github.repositories, .reloaded))
            case .showSample: reload.execute((github.samples, .cached))
            case .loadMore: current().nextPage.map { loadMore.execute($0) } ?? .empty()
            case .dismissAlert: .just(.alertDismissed)
            }
        }
        // An action that is busy refuses, which is all that a second click deserves.
        return requests.asObservable().flatMap { changes($0).catch { _ in .empty() } }
    }

    private func load(
        _ page: Single<RepositoryPage>, as change: @escaping (RepositoryPage) -> Listing.Change
    ) -> Observable<Listing.Change> {
        page.map(change).catch { .just(.failed($0)) }.running(while: isVisible).startWith(.began)
    }

    private func service(for listing: Listing) -> any RepositoryService {
        listing.isSample ? github.samples : github.repositories
    }
}
