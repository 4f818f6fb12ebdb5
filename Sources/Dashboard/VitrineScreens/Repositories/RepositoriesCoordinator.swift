import VitrineBoards
import VitrineFlow
import VitrineRx
import VitrineSources

/// The Repositories tab: a list for one language, with a picker to change it and a detail screen for each row.
final class RepositoriesCoordinator: Coordinator<Never> {
    private let github: GitHub
    private let firstLanguage: Language
    private let language: BehaviorRelay<Language>
    /// What the list shows, which a detail screen need not ask for again.
    private let listing: BehaviorRelay<Listing>
    private weak var detail: RepositoryDetailCoordinator?

    init(github: GitHub, language: Language) {
        self.github = github
        firstLanguage = language
        self.language = BehaviorRelay(value: language)
        listing = BehaviorRelay(value: Listing(language: language))
    }

    override func start() -> Observable<Never> {
        let scene = Scene(kind: "repositoryList")
        let output = RepositoryListViewModel(language: language.asObservable(), github: github).transform(
            input: .init(
                isVisible: scene.isVisible, reload: scene.input("reload"), loadMore: scene.input("loadMore"),
                selectRepository: scene.input("selectRepository", as: RowID.self),
                showSample: scene.input("showSample"), dismissAlert: scene.input("dismissAlert")))
        scene.output("title", output.title)
        scene.output("repositories", output.repositories)
        scene.output("isLoading", output.isLoading)
        scene.output("alertMessage", output.alertMessage)
        scene.output("canLoadMore", output.canLoadMore)
        scene.output("canShowSample", output.canShowSample)
        scene.output("isSample", output.isSample)

        disposeBag.insert(
            output.listing.drive(listing),
            output.selection.emit(onNext: { self.showDetail(of: $0.name) }),
            pickLanguage(on: scene.input("chooseLanguage")).bind(to: language),
            language.subscribe(onNext: { scene.route = Destination.repositories($0).route }))
        navigator.root(scene)
        return .never()
    }

    override func navigate(to route: Route) -> Bool {
        switch Destination(route) {
        case .repositories(let wanted):
            showList(of: wanted ?? firstLanguage)
        case .repository(let name, let wanted):
            if let detail, detail.route == route { return detail.navigate(to: route) }
            showList(of: wanted)
            showDetail(of: name)
        default:
            return false
        }
        return true
    }

    private func showList(of wanted: Language) {
        navigator.popToRoot()
        language.accept(wanted)
    }

    private func showDetail(of name: String) {
        let listing = listing.value
        let viewModel = RepositoryDetailViewModel(
            name: name, language: listing.language, known: listing.repositories.first { $0.isNamed(name) },
            service: listing.isSample ? github.samples : github.repositories)
        let route = Destination.repository(name, language.value).route
        let coordinator = RepositoryDetailCoordinator(viewModel, route: route)
        detail = coordinator
        // It ends by being popped, or with this coordinator, so there is nothing to dispose of.
        _ = coordinate(to: coordinator).subscribe()
    }
}
