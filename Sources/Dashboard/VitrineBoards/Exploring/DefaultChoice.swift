import VitrineFormats
import VitrineRx
import VitrineSupport
import VitrineWidgets

/// Keeps the widgets of a board's default choice running. They are the ones that are recorded and that alert.
final class DefaultChoice {
    private typealias Copy = Lease<WidgetModel>

    let widgets = BehaviorRelay<[WidgetModel]>(value: [])
    var context: WidgetContext
    private(set) var view: Lease<BoardView>?

    private let maker: WidgetMaker
    private var copies: [Copy] = []
    private var byID: [String: WidgetModel] = [:]
    private var recorded: Set<String> = []
    private var running = DisposeBag()
    private var scheduler: any SchedulerType { context.services.clock.scheduler }

    init(maker: WidgetMaker, context: WidgetContext) { (self.maker, self.context) = (maker, context) }

    func run(_ view: Lease<BoardView>) {
        self.view = view
        view.value.plans
            .flatMapLatest { [weak self] plan in self?.copies(of: plan).map { (plan, $0) } ?? .empty() }
            .flatMapLatest { [weak self] in self?.succession(to: $1, of: $0) ?? .empty() }
            .subscribe(with: self) { $0.adopt($1) }.disposed(by: running)
    }

    func stop() {
        (running, view) = (DisposeBag(), nil)
        adopt([])
    }

    func records(_ subject: String) -> Bool { recorded.contains(subject) }

    /// The worst level of those that are about the same as `planned`, whatever their range.
    func level(of planned: [PlannedWidget]) -> Observable<Level> {
        widgets.map { [weak self] _ in
            planned.compactMap { wanted in self?.byID[wanted.id].flatMap { $0.subject == wanted.subject ? $0 : nil } }
        }
        .distinctUntilChanged { $0.elementsEqual($1, by: ===) }
        .flatMapLatest { models in
            Observable.merge(models.map(\.states)).map { _ in }.startWith(())
                .map { models.map(\.state.health.level).max() ?? .ok }
        }
        .distinctUntilChanged()
    }

    private func copies(of plan: BoardPlan) -> Observable<RunningCopies> {
        // In a turn of its own, since it may bring a new plan while this one is being carried out.
        let demand = Observable<Never>.create { [weak self] _ in self?.view?.value.keepFresh() ?? Disposables.create() }
        let keepFresh = { [scheduler] in demand.delaySubscription(0, scheduler: scheduler).subscribe() }
        return RunningCopies.of(plan.widgets, on: scheduler, find: maker.runningDefault) { [maker, context] in
            maker.defaultCopy(of: $0, in: context, keepChoiceFresh: keepFresh)
        }
    }

    /// The copies to keep, now and as alerts end. A host that has left the options has not recovered, so its copy
    /// stays, in place of any successor, until its alerts are resolved or acknowledged.
    private func succession(to next: RunningCopies, of plan: BoardPlan) -> Observable<[Copy]> {
        let planned = Dictionary(plan.widgets.map { ($0.id, $0) }) { first, _ in first }
        let configured = Set(plan.widgets.map(\.definition.id.value))
        let made = Set(next.copies.map(\.planned.id))
        // One that is about to be made again must not seem to have gone.
        let awaitingSuccessor = copies.filter { planned[$0.value.id] != nil && !made.contains($0.value.id) }
        let troubled = copies.filter { copy in
            let model = copy.value
            return model.awaitsAcknowledgement.value && !model.feed.isBlocked
                && configured.contains(model.definition.id.value) && planned[model.id]?.subject != model.subject
        }
        let ends = troubled.map { $0.value.awaitsAcknowledgement.filter(!).take(1) }
        return Observable.merge(ends).observe(on: scheduler).map { _ in }.startWith(()).map {
            let staying = troubled.filter(\.value.awaitsAcknowledgement.value)
            let taken = Set(staying.map(\.value.id))
            return (next.copies.map(\.lease) + awaitingSuccessor).filter { !taken.contains($0.value.id) } + staying
        }
    }

    private func adopt(_ new: [Copy]) {
        let (old, models) = (copies, new.map(\.value))
        (copies, byID) = (new, Dictionary(models.map { ($0.id, $0) }) { first, _ in first })
        recorded = Set(models.filter { $0.context.copy?.isRecorded == true }.compactMap(\.subject))
        for model in models { model.isDefault = true }
        // A viewer may have chosen it by name, and then it runs on.
        for copy in old where byID[copy.value.id] !== copy.value { copy.value.isDefault = false }
        withExtendedLifetime(old) { widgets.accept(models) }
    }
}

extension WidgetModel {
    fileprivate var subject: String? { context.copy?.subject }
}
