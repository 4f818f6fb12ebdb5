import VitrineFormats
import VitrineRx
import VitrineSupport
import VitrineWidgets

/// Runs a board that has variables, a range or a layout: its default choice always, and any other while somebody has it.
package final class Explorer {
    private struct Request: Hashable {
        let choice: BoardChoice
        let isStrict: Bool
    }

    package static let mostCopies = WidgetMaker.mostCopies

    let defaults: DefaultChoice

    private var board: ExplorableBoard
    private var context: WidgetContext
    private let lists: OptionLists
    private let maker: WidgetMaker
    private let views = Leases<Request, BoardView>()

    init(_ board: ExplorableBoard, in context: WidgetContext, lists: OptionLists, maker: WidgetMaker) {
        (self.board, self.context, self.lists, self.maker) = (board, context, lists, maker)
        defaults = DefaultChoice(maker: maker, context: context)
        defaults.run(view(of: BoardChoice()))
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

    /// The values that are known to be on offer now. Asking causes no fetching.
    func options(of variable: String, for choice: BoardChoice) -> [String] {
        view(of: choice).value.plan?.choice[variable]?.options?.values ?? []
    }

    package func copies(of planned: [PlannedWidget]) -> Observable<RunningCopies> {
        RunningCopies.of(planned, on: clock.scheduler, find: maker.running) { [self] in
            maker.copy(of: $0, in: context, isRecorded: defaults.records)
        }
    }

    /// The worst level in a section, of those widgets that the default choice judges with no viewer.
    package func level(of section: PlannedSection) -> Observable<Level> {
        guard section.recipes.contains(where: \.definition.isWatched) else { return .just(.ok) }
        return defaults.level(of: section.widgets.filter { $0.definition.isWatched && $0.basis.range?.isPast != true })
    }

    /// Why no options that its sources could give would make the board meet that choice, if that is so.
    package func fault(in choice: BoardChoice) -> String? { board.definition.fault(in: choice) }

    /// Viewers keep their choices, and widgets that are unchanged keep running.
    func apply(_ board: ExplorableBoard, in context: WidgetContext) {
        (self.board, self.context, defaults.context) = (board, context, context)
        // The default comes first, so that the others find its widgets running.
        let first = defaults.view?.value
        first?.choice.board = board.variables
        for view in views.values where view !== first { view.choice.board = board.variables }
    }
}

extension WidgetDefinition {
    /// Whether it is fetched with no viewer and can be in trouble, as a status can without thresholds.
    var isWatched: Bool {
        widget.isJudged || widget.keepsHistory && !widget.showsFigures || alerts != nil
    }
}
