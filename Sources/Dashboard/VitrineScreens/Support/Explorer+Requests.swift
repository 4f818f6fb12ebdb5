import VitrineBoards
import VitrineHTTP
import VitrineRx
import VitrineWidgets

extension Explorer {
    /// The plan for a request's choice. Unlike a page, a request that asks for what is not on offer is refused.
    package func checkedPlan(for choice: BoardChoice) -> Observable<BoardPlan> {
        settledPlan(for: choice).do(onNext: { plan in
            guard !plan.choice.refusals.isEmpty else { return }
            throw HTTPError(400, plan.choice.refusals.joined(separator: ". ") + ".")
        })
    }
}
