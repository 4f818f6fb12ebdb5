import VitrineBoards
import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineWidgets

/// Shows one viewer's choice on a board: the pickers, which have the address, and the sections and widgets that follow.
final class ExplorerCoordinator: Coordinator<Never>, WidgetHost {
    /// No widget's id starts so.
    static let slot = "~controls"

    let explorer: Explorer
    private let board: Board
    let container: Scene
    var widgets: [WidgetModel] = []
    private let embed: Embed?
    private let scene: Scene
    private let opened = PublishRelay<BoardChoice>()
    private let collapsed = PublishRelay<(section: String, isCollapsed: Bool)>()
    private var state: ChoiceViewModel.State?
    private var layout: BoardLayout?
    /// The screen of a widget that was linked to, and that has yet to appear.
    private var awaited: (widget: String, route: Route)?

    init(_ explorer: Explorer, of board: Board, in container: Scene, for embed: Embed?) {
        (self.explorer, self.board, self.container, self.embed) = (explorer, board, container, embed)
        scene = Scene(kind: "boardControls", id: "controls:\(board.id)")
    }

    override func start() -> Observable<Never> {
        let hasPickers = embed.map { $0.chooser == .viewer } ?? true
        scene.ignoresReadOnly = true
        let choice = ChoiceViewModel(explorer: explorer, isStrict: embed?.chooser == .link).transform(
            input: .init(
                isVisible: scene.isVisible, open: opened.asSignal(), pick: hasPickers ? picks() : .never(),
                search: hasPickers ? scene.input("search", as: OptionSearch.self) : .never()))
        choice.state.drive(onNext: show).disposed(by: disposeBag)
        let layout = LayoutViewModel(explorer: explorer, only: embed?.scope.widgets)
            .transform(input: .init(plan: choice.state.asObservable().map(\.plan), collapse: collapsed.asSignal()))
            .layout

        scene.bind(
            choice, layout, of: explorer,
            isBare: !hasPickers && embed?.scope.widgets != nil)
        navigator.root(scene)
        layout.drive(onNext: show).disposed(by: disposeBag)
        // A tab that is selected, rather than linked to, is told no address.
        scene.appeared.emit(onNext: { [self] in if state == nil { opened.accept(embed?.choice ?? BoardChoice()) } })
            .disposed(by: disposeBag)
        return .never()
    }

    override func navigate(to route: Route) -> Bool {
        let choice = BoardChoice(route)
        guard case .widget(let id, _, _) = Destination(route) else {
            awaited = nil
            if choice != state?.asked { opened.accept(choice) }
            showAddress()
            return true
        }
        guard explorer.widgetIDs.contains(WidgetCopy.widgetID(of: id)) else { return false }
        // A card's link has only what that widget depends on, and must not undo the rest of the choice.
        if widgets.first(where: { $0.id == id })?.choice == choice, let child = coordinator(ofWidget: id) {
            return child.navigate(to: route)
        }
        navigator.popTo(container)
        awaited = (id, route)
        if choice == state?.asked { openAwaited() } else { opened.accept(choice) }
        return true
    }

    private func picks() -> Signal<BoardChoice> {
        typealias Read = (ChoiceViewModel.State, JSON) throws -> BoardChoice
        // A page does not show the reply to an Input, so it is told the cause of a refusal in an effect.
        func input(_ name: String, refusedBy effect: String = "toast", _ read: @escaping Read)
            -> Observable<BoardChoice>
        {
            scene.input(name) { [weak self] json in
                do {
                    return try self?.state.map { try read($0, json) } ?? BoardChoice()
                } catch {
                    self?.navigator.tree?.emit(Effect(scene: self?.scene.stableID, name: effect, value: "\(error)."))
                    throw error
                }
            }
            .asObservable()
        }
        return Signal(
            raw: .merge(
                input("choose") { try $0.choosing($1) }, input("toggle") { try $0.toggling($1) },
                input("setRange", refusedBy: "rangeRefused") { [explorer] in try $0.settingRange($1, on: explorer) },
                input("goLive") { [explorer] state, _ in state.live(on: explorer) }))
    }

    private func show(_ state: ChoiceViewModel.State) {
        self.state = state
        showAddress()
    }

    private func showAddress() {
        guard let asked = state?.asked else { return }
        var embed = embed
        embed?.choice = asked
        scene.route = awaited?.route ?? embed.map { Destination.embed($0).route } ?? asked.added(to: board.route)
    }

    private func show(_ layout: BoardLayout) {
        let previous = self.layout
        self.layout = layout
        fillSlots(with: layout.running.copies.map(\.lease.value))
        keepHeadings(of: layout.headed)
        navigator.arrangeSlots(of: container, as: [Self.slot] + layout.slots)
        withExtendedLifetime(previous) {}
        guard awaited != nil else { return }
        // It may open a section, which must wait until this layout has reached everyone.
        explorer.clock.scheduler.schedule(after: .zero, openAwaited).disposed(by: disposeBag)
    }

    private func keepHeadings(of sections: [BoardLayout.Section]) {
        let children = runningChildren.compactMap { $0 as? SectionCoordinator }
        var old = Dictionary(children.map { ($0.section.value.slot, $0) }) { first, _ in first }
        for section in sections {
            if let child = old.removeValue(forKey: section.slot) {
                if !section.looksLike(child.section.value) { child.section.accept(section) }
            } else {
                let child = SectionCoordinator(section, of: explorer) { [collapsed, id = section.planned.id] in
                    collapsed.accept((id, $0))
                }
                adopt(child, in: section.slot, of: container)
            }
        }
        for child in old.values { dismiss(child) }
    }

    private func openAwaited() {
        guard let (id, route) = awaited, let layout else { return }
        let holding = layout.plan.sections(holding: id).first
        if let section = layout.sections.first(where: { $0.planned === holding }), section.isCollapsed {
            return collapsed.accept((section.planned.id, false))
        }
        let isComing = !layout.plan.choice.isSettled || layout.running.waitingCount > 0
        guard !isComing else { return showAddress() }
        awaited = nil
        showAddress()
        let copy = layout.widgets.first { $0.answers(to: id) }?.id
        if copy.flatMap(coordinator(ofWidget:))?.navigate(to: route) != true {
            navigator.toast("This choice has no such screen.")
        }
    }
}
