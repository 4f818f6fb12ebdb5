import VitrineBoards
import VitrineFlow
import VitrineRx

/// Which of a plan's sections one viewer has open, and the widgets that run for them.
struct LayoutViewModel: ViewModel {
    struct Input {
        let plan: Observable<BoardPlan>
        let collapse: Signal<(section: String, isCollapsed: Bool)>
    }

    struct Output {
        let layout: Driver<BoardLayout>
    }

    let explorer: Explorer
    /// The widgets that an embed asks for, in its order.
    let only: [String]?

    func transform(input: Input) -> Output {
        let collapsed = input.collapse.asObservable()
            .scan([String: Bool]()) { $0.merging([$1.section: $1.isCollapsed]) { $1 } }.startWith([:])
        let wanted = Observable.combineLatest(input.plan.distinctUntilChanged(===), collapsed) {
            BoardLayout(of: $0, collapsed: $1, only: only)
        }
        let layouts = wanted.flatMapLatest { layout in
            explorer.copies(of: layout.widgets).map(layout.with)
        }
        return Output(layout: layouts.asDriver(onErrorDriveWith: .empty()))
    }
}
