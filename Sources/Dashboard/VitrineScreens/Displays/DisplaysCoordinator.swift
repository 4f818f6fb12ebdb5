import VitrineAccess
import VitrineBoards
import VitrineFlow
import VitrineRx

/// The Displays tab: the list, a form that pairs a screen, and each display's mirror and controls.
final class DisplaysCoordinator: Coordinator<Never> {
    /// The key of the query that opens the pairing form, with a code filled in.
    static let codeKey = "code"

    private let displays: Displays
    private let wall: Wall
    private let admin: Author
    private let list = Scene(kind: "displayList", route: Destination.displays.route)
    private let scannedCodes = PublishRelay<String?>()

    init(displays: Displays, wall: Wall, admin: Author) {
        (self.displays, self.wall, self.admin) = (displays, wall, admin)
    }

    override func start() -> Observable<Never> {
        let controls = DisplayControlsViewModel(target: .all, displays: displays, wall: wall, admin: admin)
        let controlsInput = input(for: controls, from: list)
        let output = DisplayListViewModel(displays: displays).transform(
            input: .init(isVisible: list.isVisible, select: list.input("select", as: String.self)))
        list.output("title", constant: "Displays")
        list.output("displays", output.displays.map { $0.map(\.json) })
        list.bind(controls.transform(input: controlsInput), toast: navigator.toast)

        output.selection.emit(onNext: open).disposed(by: disposeBag)
        Observable.merge(list.input("pair").asObservable().map { nil }, scannedCodes.asObservable())
            .flatMapLatest { [self] in
                coordinate(to: PairDisplayCoordinator(code: $0, displays: displays, wall: wall, admin: admin))
            }
            .subscribe(onNext: { self.navigator.toast("Paired \($0.name).") }).disposed(by: disposeBag)
        navigator.root(list)
        return .never()
    }

    override func navigate(to route: Route) -> Bool {
        if Destination(route) == .displays, let code = route.query[Self.codeKey] {
            navigator.popToRoot(animated: false)
            scannedCodes.accept(String(code.prefix(20)))
            return true
        }
        if super.navigate(to: route) { return true }
        guard case .display(let name) = Destination(route), let display = displays.find(name) else { return false }
        open(display)
        return true
    }

    private func open(_ display: Display) {
        navigator.popToRoot(animated: false)
        adopt(DisplayDetailCoordinator(display, displays: displays, wall: wall, admin: admin, toast: navigator.toast))
    }
}
