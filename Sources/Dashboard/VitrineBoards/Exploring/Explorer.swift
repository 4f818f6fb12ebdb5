import VitrineFormats
import VitrineRx
import VitrineSupport
import VitrineWidgets

/// One choice on a board, shared by every viewer who has made it.
package final class BoardView {
    fileprivate let choice: LiveChoice
    private let relay: BehaviorRelay<BoardPlan?> = BehaviorRelay(value: nil)
    private let disposeBag = DisposeBag()

    fileprivate init(_ choice: LiveChoice, plan: @escaping (ResolvedChoice) -> BoardPlan?) {
        self.choice = choice
        choice.resolved.map(plan).bind(to: relay).disposed(by: disposeBag)
    }

    /// Replays the current one. Subscribing causes no fetching.
    package var plans: Observable<BoardPlan> { relay.compactMap { $0 } }

    /// Has its variables' sources fetched until the result is disposed.
    package func keepFresh() -> any Disposable { choice.keepFresh() }
}

/// Runs a board that has variables, a range or a layout: its default choice always, and any other while somebody has it.
package final class Explorer {
    private struct Request: Hashable {
        let choice: BoardChoice
        let isStrict: Bool
    }

    package static let mostCopies = WidgetMaker.mostCopies

    /// The widgets of the default choice, which are the ones that are recorded and that alert.
    let defaults = BehaviorRelay<[WidgetModel]>(value: [])

    private var board: ExplorableBoard
    private var context: WidgetContext
    private let lists: OptionLists
    private let maker: WidgetMaker
    private let views = Leases<Request, BoardView>()
    private var defaultView: Lease<BoardView>?
    private var defaultCopies: [Lease<WidgetModel>] = []
    private var recorded: Set<String> = []
    private var running = DisposeBag()
    private var scheduler: any SchedulerType { context.services.clock.scheduler }

    init(_ board: ExplorableBoard, in context: WidgetContext, lists: OptionLists, maker: WidgetMaker) {
        (self.board, self.context, self.lists, self.maker) = (board, context, lists, maker)
        let view = view(of: BoardChoice())
        defaultView = view
        view.value.plans
            .flatMapLatest { [weak self] plan in self?.defaultCopies(of: plan) ?? .empty() }
            .flatMapLatest { [weak self] in self?.keepingTroubled(beside: $0) ?? .empty() }
            .subscribe(with: self) { $0.adopt($1) }.disposed(by: running)
    }

    package var clock: Clock { context.services.clock }
    package var timezone: String? { context.timezone }
    package var zone: Zone { context.zone }
    package var variableNames: Set<String> { board.definition.variableNames }
    package var defaultRange: TimeRange? { board.variables.defaultRange }
    package var hasRange: Bool { defaultRange != nil }
    package var widgetIDs: [String] { board.widgetIDs }

    /// With `isStrict`, a value that is not on offer gives way to nothing, rather than to the default.
    package func view(of choice: BoardChoice, isStrict: Bool = false) -> Lease<BoardView> {
        views.lease(Request(choice: choice, isStrict: isStrict && !choice.isEmpty)) {
            BoardView(LiveChoice(choice, isStrict: isStrict, on: board.variables, lists: lists)) { [weak self] choice in
                self.map { BoardPlan(of: $0.board, for: choice) }
            }
        }
    }

    /// The plan, once no variable is waiting for its source. Those sources are fetched until this is disposed.
    package func settledPlan(for choice: BoardChoice) -> Observable<BoardPlan> {
        .create { [self] observer in
            let view = view(of: choice)
            let demand = view.value.keepFresh()
            let plans = view.value.plans.filter(\.choice.isSettled).subscribe(observer)
            return Disposables.create { withExtendedLifetime(view) { Disposables.create(plans, demand).dispose() } }
        }
    }

    package func copies(of planned: [PlannedWidget]) -> Observable<RunningCopies> {
        RunningCopies.of(planned, on: scheduler, find: maker.running) { [self] in
            maker.copy(of: $0, in: context, isRecorded: recorded.contains)
        }
    }

    /// The worst level in a section, of those widgets that are judged with no viewer.
    package func level(of section: PlannedSection) -> Observable<Level> {
        guard section.recipes.contains(where: \.definition.isWatched) else { return .just(.ok) }
        let widgets = section.widgets.filter(\.definition.isWatched)
        return defaults.map { [maker] _ in widgets.compactMap { maker.runningDefault($0)?.value } }
            .distinctUntilChanged { $0.elementsEqual($1, by: ===) }
            .flatMapLatest { models in
                Observable.merge(models.map(\.states)).map { _ in }.startWith(())
                    .map { models.filter(\.isDefault).map(\.state.health.level).max() ?? .ok }
            }
            .distinctUntilChanged()
    }

    /// Viewers keep their choices, and widgets that are unchanged keep running.
    func apply(_ board: ExplorableBoard, in context: WidgetContext) {
        (self.board, self.context) = (board, context)
        let first = defaultView?.value
        first?.choice.board = board.variables
        for view in views.values where view !== first { view.choice.board = board.variables }
    }

    /// Ends its default choice, though pages may hold on to it until they have drawn its replacement.
    func stop() {
        (running, defaultView) = (DisposeBag(), nil)
        adopt([])
    }

    private func defaultCopies(of plan: BoardPlan) -> Observable<(plan: BoardPlan, running: RunningCopies)> {
        // In a turn of its own, since it may bring a new plan while this one is being carried out.
        let demand = Observable<Never>.create { [weak self] _ in
            self?.defaultView?.value.keepFresh() ?? Disposables.create()
        }
        let keepFresh = { [scheduler] in demand.subscribe(on: scheduler).subscribe() }
        return RunningCopies.of(plan.widgets, on: scheduler, find: maker.runningDefault) { [maker, context] in
            maker.defaultCopy(of: $0, in: context, keepChoiceFresh: keepFresh)
        }
        .map { (plan, $0) }
    }

    /// A host that has gone from the options has not recovered, so its takeover stays until it ends or is acknowledged.
    private func keepingTroubled(beside next: (plan: BoardPlan, running: RunningCopies)) -> Observable<
        [Lease<WidgetModel>]
    > {
        let current = next.running.copies.map(\.lease)
        let (made, planned) = (Set(current.map(\.value.id)), Set(next.plan.widgets.map(\.id)))
        let configured = Set(widgetIDs)
        let kept = defaultCopies.filter { lease in
            let model = lease.value
            guard !made.contains(model.id), configured.contains(model.definition.id.value) else { return false }
            // One that is about to be made again must not seem to have gone.
            return planned.contains(model.id) || model.state.takeover == .active && !model.feed.isBlocked
        }
        let troubled = kept.filter { !planned.contains($0.value.id) }
        let ends = troubled.map { $0.value.states.filter { $0.takeover != .active }.take(1) }
        return Observable.merge(ends).observe(on: scheduler).map { _ in }.startWith(()).map {
            current + kept.filter { planned.contains($0.value.id) || $0.value.state.takeover == .active }
        }
    }

    private func adopt(_ copies: [Lease<WidgetModel>]) {
        let (old, models) = (defaultCopies, copies.map(\.value))
        let staying = Set(models.map(ObjectIdentifier.init))
        for model in models { model.isDefault = true }
        // A viewer may have chosen it by name, and then it runs on.
        for lease in old where !staying.contains(ObjectIdentifier(lease.value)) { lease.value.isDefault = false }
        (defaultCopies, recorded) = (copies, Set(models.compactMap(\.context.copy?.historyID)))
        withExtendedLifetime(old) { defaults.accept(models) }
    }
}

extension WidgetDefinition {
    /// Whether it is fetched with no viewer and can be in trouble, as a status can without thresholds.
    fileprivate var isWatched: Bool {
        widget.isJudged || widget.keepsHistory && !widget.showsFigures || takeover != nil
    }
}
