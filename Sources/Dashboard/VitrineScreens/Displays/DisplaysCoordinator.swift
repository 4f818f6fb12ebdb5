import VitrineBoards
import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineSupport
import VitrineWidgets

/// The Displays tab: the list, a form that pairs a screen, and each display's mirror and controls.
final class DisplaysCoordinator: Coordinator<Never> {
    private let displays: Displays
    private let wall: Wall
    private let list = Scene(kind: "displayList", route: Destination.displays.route)

    init(displays: Displays, wall: Wall) {
        self.displays = displays
        self.wall = wall
    }

    override func start() -> Observable<Never> {
        list.output("title", constant: "Displays")
        list.output("displays", reports(while: list) { [displays] in displays.all.map(displays.report) })
        bindControls(of: list, to: "*", called: "every display")
        list.input("select", as: String.self).emit(onNext: { _ = self.open($0) }).disposed(by: disposeBag)
        list.input("pair").asObservable()
            .flatMapFirst { self.coordinate(to: PairDisplayCoordinator(displays: self.displays, wall: self.wall)) }
            .subscribe(onNext: { self.navigator.toast("Paired \($0.name).") }).disposed(by: disposeBag)
        navigator.root(list)
        return .never()
    }

    override func navigate(to route: Route) -> Bool {
        if super.navigate(to: route) { return true }
        guard case .display(let name) = Destination(route) else { return false }
        return open(name)
    }

    private func open(_ name: String) -> Bool {
        guard name != "*", let display = try? displays.matching(name).first else { return false }
        let (id, displays) = (display.id, displays)
        let scene = Scene(kind: "displayDetail")
        scene.output("title", displays.follow(id).map(\.name).asDriver(onErrorDriveWith: .empty()))
        bindControls(of: scene, to: id, called: "this display")
        scene.output("display", reports(while: scene) { displays[id].map(displays.report) }.compactMap { $0 })
        // An effect and not an Output, because it holds a credential, which must not be sent again.
        let startRoutes = scene.input("makeStartURL").asObservable()
            .flatMapFirst { [unowned self] in toastingFailure(of: displays.makeStartRoute(for: display)) }
        scene.effect("startRoute", startRoutes.map(\.description).asSignal(onErrorSignalWith: .empty()))

        navigator.popToRoot(animated: false)
        let revoked = displays.follow(id).toArray().asObservable()
        _ = coordinate(to: LeafCoordinator(scene, route: Destination.display(id).route)).take(until: revoked)
            .subscribe()
        return true
    }

    /// What a screen shows changes with the clock, so reports are made again each second while someone looks.
    private func reports<Report>(while scene: Scene, _ make: @escaping () -> Report) -> Driver<Report> {
        let ticks = Observable<Int>.interval(.seconds(1), scheduler: displays.clock.scheduler).map { _ in }
        return scene.isVisible.whileTrue { [displays] in Observable.merge(displays.changes, ticks).map(make) }
    }

    private func bindControls(of scene: Scene, to name: String, called description: String) {
        let outline = wall.outline.asDriver()
        scene.output("playlists", outline.map(\.playlistNames))
        scene.output("routes", outline.map { $0.boards.map(\.route.description) })

        let commands = scene.input("command") { $0 }.asObservable().flatMap { [unowned self] command in
            toastingFailure(of: displays.send(command, to: name)).map { [displays] in
                "Sent to \(description)\(displays.isTakenOver ? ", but a takeover hides it for now" : "")."
            }
        }
        let question = {
            AlertCoordinator(
                title: "Revoke \(description)?", message: "It stops playing at once, and has to be paired again.",
                choices: [.init("Keep", role: .cancel, value: false), .init("Revoke", role: .destructive, value: true)])
        }
        let revocations = scene.input("revoke").asObservable()
            .flatMapFirst { [unowned self] in coordinate(to: question()) }.filter { $0 }
            .flatMap { [unowned self] _ in toastingFailure(of: displays.revoke(name)).map { "Revoked." } }
        Observable.merge(commands, revocations).subscribe(onNext: navigator.toast).disposed(by: scene.disposeBag)
    }

    private func toastingFailure<Value>(of change: Single<Value>) -> Observable<Value> {
        change.asObservable().catch { [navigator] error in
            navigator.toast("\(error)")
            return .empty()
        }
    }
}
