import VitrineFlow
import VitrineRx
import VitrineViews

/// The root of the app: the list, from which a scan is pushed.
final class PeopleCoordinator: Coordinator<Never> {
    private let roster: Roster
    private let recogniser: any Recogniser
    private let scheduler: any SchedulerType

    private lazy var scan = Action<Void, Enrolment> { [unowned self] in
        coordinate(to: ScanCoordinator(ScanViewModel(recogniser: recogniser, scheduler: scheduler)))
    }

    init(roster: Roster, recogniser: any Recogniser, scheduler: any SchedulerType) {
        self.roster = roster
        self.recogniser = recogniser
        self.scheduler = scheduler
    }

    override func start() -> Observable<Never> {
        let scene = Scene(route: "/")
        let viewModel = PeopleViewModel(roster: roster, scan: scan, confirmRemoval: Action(workFactory: confirmRemoval))
        let output = scene.show(viewModel, input: .init(enrol: .fromView, remove: .fromView)) { PeopleView() }
        scene.effect("toast", output.toast)
        navigator.root(scene)
        return .never()
    }

    /// A face does not outlive its screen, so a link to name one leads to a new scan.
    override func navigate(to route: Route) -> Bool {
        if super.navigate(to: route) { return true }
        guard [ScanCoordinator.route.path, NameCoordinator.route.path].contains(route.path) else { return false }
        navigator.popToRoot()
        scan.execute()
        return true
    }

    private func confirmRemoval(of person: Roster.Person) -> Observable<Roster.Person> {
        let question = AlertCoordinator(
            title: "Remove \(person.name)?", message: "They will have to be scanned again.",
            choices: [.init("Keep", role: .cancel, value: false), .init("Remove", role: .destructive, value: true)])
        return coordinate(to: question).filter { $0 }.map { _ in person }
    }
}
