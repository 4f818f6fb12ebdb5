import VitrineRx

/// One choice on a board, shared by every viewer who has made it.
package final class BoardView {
    let choice: LiveChoice
    private let relay: BehaviorRelay<BoardPlan?> = BehaviorRelay(value: nil)
    private let disposeBag = DisposeBag()

    init(_ choice: LiveChoice, plan: @escaping (ResolvedChoice) -> BoardPlan?) {
        self.choice = choice
        choice.resolved.map(plan).bind(to: relay).disposed(by: disposeBag)
    }

    var plan: BoardPlan? { relay.value }

    /// Replays the current one. Subscribing causes no fetching.
    package var plans: Observable<BoardPlan> { relay.compactMap { $0 } }

    /// Has its variables' sources fetched until the result is disposed.
    package func keepFresh() -> any Disposable { choice.keepFresh() }
}
