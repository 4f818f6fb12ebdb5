import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineSources
import VitrineSupport
import VitrineWidgets

/// The head of a language's list, kept fresh for as long as it hangs on a wall.
struct TopRepositoriesViewModel: ViewModel {
    struct Input {
        let isVisible: Driver<Bool>
        let retry: Signal<Void>
        let showSample: Signal<Void>
    }

    struct Output {
        let language: Driver<String>
        let state: Driver<WidgetCard>
    }

    let model: WidgetModel
    let language: Observable<Language>
    let limit: Int

    let gitHub: GitHub
    let clock: Clock

    func transform(input: Input) -> Output {
        // These mostly end at the shared cache, which decides how often GitHub is asked.
        let ticks = input.isVisible.whileTrue {
            Observable<Int>.interval(.seconds(60), scheduler: clock.scheduler).startWith(0)
        }
        let requests = Signal<ListingLoader.Request>.merge(
            ticks.asObservable().map { _ in .refresh }.asSignal(onErrorSignalWith: .empty()),
            input.retry.map { .reload }, input.showSample.map { .showSample })
        let listing = ListingLoader(github: gitHub, isVisible: input.isVisible)
            .listings(of: language, on: requests)
        return Output(language: listing.map(\.language.name), state: listing.map(state))
    }

    private func state(for listing: Listing) -> WidgetCard {
        let rows = listing.repositories.prefix(limit).map { RepositoryRow(repository: $0) }
        // Old rows keep their warning until there are new ones.
        let error = rows.isEmpty && listing.isLoading ? nil : listing.failure.map { "\($0)" }
        var state = WidgetState()
        (state.reading, state.updatedAt) = (Reading(error: error, isSample: listing.isSample), listing.fetchedAt)
        if !rows.isEmpty {
            state.presentation = Presentation(TopRepositories(language: listing.language.name, rows: rows))
        }
        if let fetchedAt = listing.fetchedAt {
            state.isStale = .milliseconds(clock.now() - fetchedAt) >= model.staleAfter ?? .seconds(900)
        }
        var card = model.card(for: state)
        if rows.isEmpty && listing.isLoading { card.phase = .loading }
        (card.canShowSample, card.isPushed) = (listing.canShowSample, false)
        return card
    }
}

private struct TopRepositories: WidgetContent {
    let language: String
    let rows: [RepositoryRow]

    var json: JSONObject { ["language": .string(language), "repositories": .array(rows.map { .object($0.fields) })] }
}
