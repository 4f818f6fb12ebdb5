import Testing
import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineTesting

/// A coordinator whose behaviour a test gives as closures.
final class Scripted: Coordinator<String> {
    var follow: ((Scripted, Route) -> Bool)?
    private let script: (Scripted) -> Observable<String>

    init(_ script: @escaping (Scripted) -> Observable<String>) { self.script = script }

    override func start() -> Observable<String> { script(self) }

    override func navigate(to route: Route) -> Bool { super.navigate(to: route) || follow?(self, route) == true }
}

/// Makes scenes and coordinators, and remembers them weakly.
final class Workshop {
    private var made: [() -> AnyObject?] = []

    var survivors: [String] { made.compactMap { $0() }.map { ($0 as? Scene)?.kind ?? "\(type(of: $0))" } }

    func track<Object: AnyObject>(_ object: Object) -> Object {
        made.append { [weak object] in object }
        return object
    }

    /// A scene with the Input `tap`.
    func scene(_ kind: String, route: Route? = nil) -> Scene {
        let scene = track(Scene(kind: kind, route: route))
        _ = scene.input("tap")
        return scene
    }

    func coordinator(_ script: @escaping (Scripted) -> Observable<String>) -> Scripted { track(Scripted(script)) }

    /// Presents one scene, whose Input `done` gives the result.
    func screen(_ kind: String, route: Route? = nil, by presentation: Presentation = .push) -> Scripted {
        coordinator { [unowned self] coordinator in
            let scene = scene(kind, route: route)
            let result = scene.input("done", as: String.self)
            switch presentation {
            case .root: coordinator.navigator.root(scene)
            case .push: coordinator.navigator.push(scene)
            case .modal: coordinator.navigator.modal(scene)
            }
            return result.asObservable()
        }
    }

    enum Presentation: CaseIterable { case root, push, modal }
}

/// One visitor to an app whose root coordinator shows `home` at `/`.
struct Visit {
    let make: Workshop
    let scheduler: TestScheduler
    let client: HeadlessClient
    let root: Scripted

    var navigator: Navigator { root.navigator }

    /// Each scene as `kind:presentation`.
    var outline: [String] { client.scenes.map { "\($0.kind):\($0.presentation)" } }
    var kinds: [String] { client.scenes.map(\.kind) }

    /// Runs a test, closes the session, and checks that nothing that it made is alive.
    static func run(sourceLocation: SourceLocation = #_sourceLocation, _ test: (Visit) throws -> Void) rethrows {
        let make = Workshop()
        do {
            let scheduler = TestScheduler(initialClock: 0, simulateProcessingDelay: false)
            let root = make.coordinator { root in
                root.navigator.root(make.scene("home", route: "/"))
                return .never()
            }
            let client = HeadlessClient(scheduler: scheduler) { root }
            try test(Visit(make: make, scheduler: scheduler, client: client, root: root))
            client.close()
            root.follow = nil
            #expect(client.coordinatorCount == 0, sourceLocation: sourceLocation)
        }
        #expect(make.survivors == [], sourceLocation: sourceLocation)
    }

    @discardableResult
    func start<Result>(_ child: Coordinator<Result>) -> Journal { Journal(root.coordinate(to: child)) }

    func wait(_ seconds: Int) { scheduler.advanceTo(scheduler.clock + seconds) }
}

/// The events of one subscription, as text.
final class Journal {
    private(set) var events: [String] = []
    private(set) var subscription: any Disposable = Disposables.create()

    init(_ source: some ObservableConvertibleType) {
        subscription = source.asObservable().subscribe(
            onNext: { [weak self] in self?.events.append("\($0)") },
            onError: { [weak self] in self?.events.append("error: \($0)") },
            onCompleted: { [weak self] in self?.events.append("completed") })
    }
}
