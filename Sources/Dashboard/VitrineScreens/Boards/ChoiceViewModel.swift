import VitrineBoards
import VitrineFlow
import VitrineRx
import VitrineSupport
import VitrineWidgets

/// One viewer's choice on a board, and what it comes to.
struct ChoiceViewModel: ViewModel {
    struct Input {
        let isVisible: Driver<Bool>
        /// The choice in an address that is opened. Nothing is shown before the first.
        let open: Signal<BoardChoice>
        /// A choice that the viewer has made with the pickers.
        let pick: Signal<BoardChoice>
        let search: Signal<OptionSearch>
    }

    struct Output {
        let state: Driver<State>
        /// The options that the open picker lists.
        let matches: Driver<OptionMatches?>
    }

    struct State {
        let asked: BoardChoice
        let plan: BoardPlan
        /// Whether it was made with the pickers. Values that a pick has left behind, such as the hosts of another job,
        /// are then dropped without a word.
        let isPicked: Bool

        var notices: [String] {
            (isPicked ? [] : plan.choice.refusalNotices) + plan.choice.troubles + plan.notices
        }
    }

    let explorer: Explorer
    /// Whether a value that is not on offer gives way to nothing, rather than to the default.
    let isStrict: Bool

    func transform(input: Input) -> Output {
        let requests = Observable.merge(
            input.open.asObservable().map { (choice: $0, isPicked: false) },
            input.pick.asObservable().map { (choice: $0, isPicked: true) })
        // The next view is had before the last is let go, so that what they have in common keeps running.
        let states = requests.map { ($0, explorer.view(of: $0.choice, isStrict: isStrict)) }
            .flatMapLatest { request, view -> Observable<State> in
                let plain = { self.states(of: $0, for: $1, isPicked: false, while: input.isVisible) }
                guard request.isPicked else { return plain(view, request.choice) }
                let picked = self.states(of: view, for: request.choice, isPicked: true, while: input.isVisible)
                let tidied = view.value.plans.filter(\.choice.isSettled).take(1).observe(on: explorer.clock.scheduler)
                    .map { plan in
                        let choice = plan.choice.accepted(of: request.choice)
                        return plain(explorer.view(of: choice, isStrict: isStrict), choice)
                    }
                return tidied.startWith(picked).switchLatest()
            }
            .asDriver(onErrorDriveWith: .empty())
        let matches = input.search.asObservable().flatMapLatest { search in
            states.asObservable().map { state in
                state.plan.choice[search.variable].flatMap {
                    $0.isHidden ? nil : OptionMatches(of: $0, for: search.text)
                }
            }
        }
        return Output(state: states, matches: matches.startWith(nil).asDriver(onErrorDriveWith: .empty()))
    }

    private func states(
        of view: Lease<BoardView>, for asked: BoardChoice, isPicked: Bool, while isVisible: Driver<Bool>
    )
        -> Observable<State>
    {
        let fetching = isVisible.whileTrue { Observable<State>.create { _ in view.value.keepFresh() } }
        return .merge(
            fetching.asObservable(), view.value.plans.map { State(asked: asked, plan: $0, isPicked: isPicked) })
    }
}
