import VitrineBoards
import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineSupport
import VitrineWidgets

/// Plays a programme full screen. Its boards are tabs without a bar, so each keeps its coordinator between turns.
///
/// The address bar stays on the kiosk's own route, so that a refresh or a restart resumes playing.
final class KioskCoordinator: Coordinator<Never> {
    /// What to play.
    enum Role {
        /// With what its address chooses for its boards.
        case playlist(String, BoardChoice)
        case display(id: String)
    }

    /// Selected while nothing is due, so that no board is visible and none is fetched for.
    private static var darkTab: Tab {
        var tab = Tab(id: "~dark", title: "", route: Destination.kiosk.route) { SceneCoordinator(Scene(kind: "dark")) }
        tab.isListed = false
        return tab
    }

    private let role: Role
    private let wall: VisibleWall
    private let tabLists: Observable<TabList>
    private let clock: Clock
    private let displays: Displays
    private let takeovers: TakeoverScenes
    private let admin: AlertAdmin?
    private let stage: TabBarCoordinator
    private let touches = PublishRelay<Void>()
    private var offstage: SceneTree?

    init(
        _ role: Role, wall: VisibleWall, tabLists: Observable<TabList>, displays: Displays, takeovers: TakeoverScenes,
        admin: AlertAdmin?
    ) {
        self.role = role
        (self.wall, self.tabLists, self.displays, self.takeovers, self.clock) = (
            wall, tabLists, displays, takeovers, wall.services.clock
        )
        self.admin = admin
        stage = TabBarCoordinator(title: wall.title, tabs: [], kind: "kiosk")
        stage.scene.pinnedRoute =
            switch role {
            case .playlist(let name, let choice): choice.added(to: Destination.playlist(name).route)
            case .display: Destination.kiosk.route
            }
    }

    override func start() -> Observable<Never> {
        let scene = stage.scene
        let input = PlayerViewModel.Input(
            isVisible: scene.isVisible, touch: .merge(scene.input("touch"), touches.asSignal()),
            step: scene.input("step", as: Int.self).map { $0.signum() },
            resize: scene.input("resize", reading: Resolution.init))
        let output = PlayerViewModel(programme: programme, clock: clock).transform(input: input)
        scene.output("turn", output.showing.map(\.json))
        scene.output("isAttended", output.isAttended)
        scene.output("resolution", output.resolution)
        scene.output("strip", StripViewModel(wall: wall).transform(input: .init(routes: output.played)).strip)

        stage.follow(tabLists, adding: [Self.darkTab]).disposed(by: disposeBag)
        coordinate(to: stage).subscribe().disposed(by: disposeBag)
        output.showing.drive(onNext: { self.stage.show($0.route ?? Destination.kiosk.route) }).disposed(by: disposeBag)
        output.upcoming.drive(onNext: rehearse).disposed(by: disposeBag)
        Disposables.create { self.rehearse(nil) }.disposed(by: disposeBag)
        if case .display(let id) = role {
            serve(as: id, resolution: output.resolution)
        } else {
            showOverlays(messages: .empty())
        }
        return .never()
    }

    /// A link followed at the screen opens inside the kiosk, and counts as a touch.
    override func navigate(to route: Route) -> Bool {
        touches.accept(())
        stage.show(route)
        // A not-found screen would stay until someone walked up to it.
        return true
    }

    private var programme: Observable<Programme> {
        let written: Observable<(Programme, Wall.Outline)> =
            switch role {
            case .playlist(let name, let choice):
                wall.outlines.map {
                    (Programme(playlist: $0.playlist($0.playlist(named: name) ?? $0.everyBoard, with: choice)), $0)
                }
            case .display(let id):
                Observable.combineLatest(displays.follow(id), wall.outlines) { ($0.programme(in: $1), $1) }
            }
        return written.flatMapLatest { [clock] in $0.following($1, clock: clock) }
    }

    private var playlistName: Observable<String> {
        switch role {
        case .playlist(let name, _): wall.outlines.map { $0.playedName(of: name) }
        case .display(let id):
            Observable.combineLatest(displays.follow(id), wall.outlines) { $1.playedName(of: $0.playlist) }
        }
    }

    /// Opens a route in a tree that nobody sees, which sets its sources and history loading.
    private func rehearse(_ route: Route?) {
        let previous = offstage
        offstage = route.map { route in
            let tree = SceneTree(census: SceneTree.Census())
            let tabs = TabBarCoordinator(title: "", tabs: [])
            tabs.follow(tabLists).disposed(by: tabs.disposeBag)
            tree.isWatched = true
            tree.start(tabs, at: route)
            return tree
        }
        previous?.end()
    }

    /// A takeover comes before a message, which shows afterwards if its time is not up.
    private func showOverlays(messages: Observable<String?>) {
        let covered = playlistName.distinctUntilChanged().flatMapLatest { [takeovers] playlist in
            takeovers.cover(of: playlist).isActive.map { $0 ? playlist : nil }
        }
        covered.distinctUntilChanged().flatMapLatest { [self] playlist in
            playlist.map { coordinate(to: TakeoverCoordinator(takeovers, style: .modal(playlist: $0), admin: admin)) }
                ?? messages.flatMapLatest { [self] in $0.map { coordinate(to: MessageCoordinator($0)) } ?? .empty() }
        }.subscribe().disposed(by: disposeBag)
    }

    /// What only a paired screen does: it shows messages, reloads when told, and reports that it is there.
    private func serve(as id: String, resolution: Driver<Resolution?>) {
        let output = PairedScreenViewModel(display: displays.follow(id), clock: clock).transform(input: ())
        showOverlays(messages: output.message)
        stage.scene.effect("reload", output.reload)

        guard let tree = navigator.tree else { return }
        let (screen, presence) = (Presence.Screen(tree: tree), displays.presence)
        stage.scene.isVisible.whileTrue { Observable<Never>.create { _ in presence.attend(id, on: screen) } }
            .drive().disposed(by: disposeBag)
        resolution.drive(onNext: { presence.resize(screen, of: id, to: $0) }).disposed(by: disposeBag)
    }
}

extension Programme.Showing {
    fileprivate var json: JSON {
        ["route": JSON(route?.description), "start": .integer(start), "end": JSON(end), "isPaused": .bool(isPaused)]
    }
}
