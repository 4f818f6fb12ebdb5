import VitrineRx

/// Runs one part of the screen flow, and gives at most one result.
///
/// ```swift
/// final class NameCoordinator: Coordinator<String> {
///     override func start() -> Observable<String> {
///         let scene = Scene(kind: "name")
///         let name = scene.input("save", as: String.self)
///         navigator.modal(scene)
///         return name.asObservable()
///     }
/// }
/// ```
///
/// A coordinator ends when `start()` emits, fails or completes, when its parent unsubscribes or ends, or when its last
/// scene leaves by Back, Escape, a deep link or a new root. However it ends, its children end, its scenes go, and it
/// is released. Use `Never` as the result of one that has none.
open class Coordinator<Result> {
    /// Makes this coordinator's transitions, from `start()` until it ends.
    public let navigator = Navigator()

    /// Holds subscriptions until the coordinator ends, so their closures may capture `self`.
    public var disposeBag: DisposeBag { navigator.disposeBag }

    /// Makes a coordinator, which does nothing until a parent starts it with ``coordinate(to:)``.
    public init() {}

    /// Presents the first scene and returns the result. Only the first value counts.
    open func start() -> Observable<Result> { .never() }

    /// Shows `route`, keeping whatever is already right, and returns whether it knows that route. It is called on the
    /// root coordinator after `start()` and for each deep link, Back and Forward, once modals have been dismissed.
    ///
    /// This implementation pops to the scene of its own that has that route, or else asks the children. Override it to
    /// present what is not on screen yet. A route that nobody knows shows a not-found screen.
    open func navigate(to route: Route) -> Bool {
        if let scene = navigator.nodes.last(where: { $0.scene.route == route })?.scene {
            navigator.popTo(scene)
            return true
        }
        return navigator.children.reversed().contains { $0.coordinator?.navigate(to: route) == true }
    }

    /// Starts `child` on subscription, in this coordinator's stack.
    ///
    /// Emits the child's result once its scenes have gone, and completes. A child that ends without a result, as on
    /// Back, just completes.
    public func coordinate<ChildResult>(to child: Coordinator<ChildResult>) -> Observable<ChildResult> {
        navigator.run(child) { $0.place }
    }

    /// Starts `child` on subscription, in a named slot of `container`. Its root fills the slot, and its pushes and
    /// modals go to the container's stack. It ends with the container.
    public func coordinate<ChildResult>(
        to child: Coordinator<ChildResult>, in slot: String, of container: Scene
    ) -> Observable<ChildResult> {
        navigator.run(child) { [weak container] parent in
            container.flatMap(parent.node(of:)).map { .slot(slot, of: $0) }
        }
    }

    /// Starts a child that has no result, at once. Without a subscription it costs much less memory, which counts when
    /// each of thousands of viewers has a dozen.
    package func adopt(_ child: Coordinator<Never>) {
        if let place = navigator.place { navigator.adopt(child, at: place) }
    }

    /// The same, in a slot.
    package func adopt(_ child: Coordinator<Never>, in slot: String, of container: Scene) {
        if let host = navigator.node(of: container) { navigator.adopt(child, at: .slot(slot, of: host)) }
    }

    /// Ends a child that was adopted.
    package func dismiss(_ child: Coordinator<Never>) { child.navigator.end() }

    /// The nearest coordinator above this one that is of that type.
    package func ancestor<Ancestor>(as _: Ancestor.Type) -> Ancestor? {
        sequence(first: navigator, next: \.parent).dropFirst().lazy.compactMap { $0.coordinator as? Ancestor }.first
    }

    /// Oldest first.
    package var runningChildren: [AnyObject] { navigator.children.compactMap(\.coordinator) }

    // For the built-in containers, which every viewer has: these cost none of the memory that subscriptions would.
    func childDidEnd(_ child: Navigator) {}
    func sceneDidAppear() {}

    /// Starts the coordinator, and calls `finish` exactly once, after it has been taken down. Returns the number of
    /// this run, since `finish` may start the next before this returns.
    @discardableResult
    func run(in tree: SceneTree, parent: Navigator?, at place: Place, finish: ((Event<Result>) -> Void)?) -> UInt32 {
        navigator.begin(
            self, in: tree, parent: parent, at: place,
            endedWithoutResult: finish == nil ? nil : { finish?(.completed) })
        let run = navigator.runCount
        let result = start()
        guard !result.isNever else { return run }
        let subscription = result.subscribe { [navigator] event in
            if case .error(let error) = event, finish == nil { reportUnhandled(error) }
            if navigator.runCount == run { navigator.end { finish?(event) } }
        }
        navigator.keep(subscription, untilEndOf: run)
        return run
    }
}

/// What every coordinator is. Its extensions are not the class's, so a subclass may have members of the same names.
public protocol Navigating: HasDisposeBag {
    /// Makes its transitions.
    var navigator: Navigator { get }
}

extension Coordinator: Navigating {}

/// A coordinator with its result type forgotten.
protocol AnyCoordinator: AnyObject {
    func navigate(to route: Route) -> Bool
    func childDidEnd(_ child: Navigator)
    func sceneDidAppear()
}

extension Coordinator: AnyCoordinator {}

extension Navigator {
    func adopt<Result>(_ child: Coordinator<Result>, at place: Place) {
        guard let tree, child.navigator.tree == nil else { return }
        child.run(in: tree, parent: self, at: place, finish: nil)
    }

    func run<Result>(_ child: Coordinator<Result>, at place: @escaping (Navigator) -> Place?) -> Observable<Result> {
        Observable.create { [weak self] observer in
            guard let self, let tree, let place = place(self) else {
                observer.onCompleted()
                return Disposables.create()
            }
            guard child.navigator.tree == nil else {
                observer.onError(NavigationError.alreadyRunning)
                return Disposables.create()
            }
            let run = child.run(in: tree, parent: self, at: place) { event in
                observer.on(event)
                if case .next = event { observer.onCompleted() }
            }
            return Disposables.create { [navigator = child.navigator] in
                if navigator.runCount == run { navigator.end() }
            }
        }
    }
}
