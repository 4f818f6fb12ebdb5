import VitrineJSON
import VitrineRx

/// Binds a view model's Inputs and Outputs to names on the wire. It stands where a view controller would, and the
/// browser module for its ``kind`` is the view.
///
/// ```swift
/// let scene = Scene(kind: "counter", route: "/")
/// let output = CounterViewModel().transform(input: .init(increment: scene.input("increment")))
/// scene.output("count", output.count)
/// navigator.root(scene)
/// ```
///
/// Its bindings last until it is released, which is when it leaves the screen unless you keep it.
public final class Scene {
    /// Names the browser module that draws this scene.
    public let kind: String

    /// The address shown while this is the topmost scene that has one.
    public var route: Route? {
        didSet { if route != oldValue { nodes.each { $0.tree?.navigationDidChange(animated: false) } } }
    }

    /// Whether Escape, Back and deep links close this scene when it is a modal. Set it before presenting.
    public var isDismissible: Bool

    /// How the dates in its Inputs and Outputs are written. Set it before binding them.
    public var dates: DateCoding

    /// Holds subscriptions for as long as the scene lives.
    public private(set) lazy var disposeBag = DisposeBag()

    /// Withholds the Inputs of this scene and of everything in its slots and tabs. Set it before presenting.
    package var isReadOnly = false
    /// Lets this scene take Inputs although its container is read-only. Set it before presenting.
    package var ignoresReadOnly = false
    /// The address for as long as this scene is in the tree, whatever it holds. Set it before presenting.
    package var pinnedRoute: Route?

    package var stableID: String? { outputs.stableID }
    package let base: Scene?

    let outputs: OutputSet
    /// Effects from before a connection's own scene is presented, as when a view model fails at once.
    var earlyEffects: [(name: String, value: JSON)]?
    var inputs: [SceneInput] = []
    /// Where the scene is presented: once, or once per connection if it is shared.
    var nodes = Presentations()
    /// Cancels its tasks when it leaves the screen, which is sooner than its release if one of them holds it.
    var tasks: DisposeBag?
    private var onlookers = 0
    private var visibility: BehaviorSubject<Bool>?

    /// Makes a scene.
    ///
    /// With an `id`, one scene can be presented on any number of connections at once. Its Outputs are then
    /// computed and encoded once for all of them, and its Inputs come from all of them.
    public convenience init(kind: String, id: String? = nil, route: Route? = nil) {
        self.init(kind: kind, id: id, route: route, base: nil)
    }

    /// Makes a scene for one connection that adds Inputs and Outputs of its own to those of a shared scene.
    public convenience init(extending shared: Scene) {
        self.init(kind: shared.kind, id: shared.stableID, route: shared.route, base: shared)
    }

    private init(kind: String, id: String?, route: Route?, base: Scene?) {
        self.kind = kind
        self.route = route
        self.base = base
        isDismissible = base?.isDismissible ?? true
        dates = base?.dates ?? .secondsSince2001
        outputs = OutputSet(stableID: id, isShared: id != nil && base == nil)
        earlyEffects = outputs.isShared ? nil : []
    }

    deinit {
        for input in inputs { input.finish() }
        visibility?.onCompleted()
    }

    /// Visits the scenes that this one extends, and then itself.
    func eachLayer(_ visit: (Scene) -> Void) {
        base?.eachLayer(visit)
        visit(self)
    }

    // MARK: Lifecycle

    /// Whether someone is looking: the scene is in the selected tab, no push hides it, and the page is connected.
    /// A scene beneath a modal stays visible.
    public var isVisible: Driver<Bool> {
        let subject = visibility ?? BehaviorSubject(value: onlookers > 0)
        visibility = subject
        return Driver(raw: subject)
    }

    /// Emits each time that the scene becomes visible, and on subscription if it already is.
    public var appeared: Signal<Void> {
        Signal(raw: isVisible.asObservable().compactMap { $0 ? () : nil })
    }

    func node(in tree: SceneTree, where isWanted: (SceneNode) -> Bool) -> SceneNode? {
        nodes.first(in: tree) { $0.scene === self && isWanted($0) }
    }

    func didPresent(as node: SceneNode, in tree: SceneTree) {
        base?.didPresent(as: node, in: tree)
        nodes.insert(node, in: tree)
        for (name, value) in earlyEffects ?? [] { tree.emit(Effect(scene: node.id, name: name, value: value)) }
        earlyEffects = nil
    }

    func didRemove(_ node: SceneNode, from tree: SceneTree) {
        base?.didRemove(node, from: tree)
        nodes.remove(node, from: tree)
        if !outputs.isShared && nodes.isEmpty { _ = tasks.take() }
    }

    func didEnterOrLeaveTree() {
        base?.didEnterOrLeaveTree()
        nodes.forgetReaders()
    }

    func countOnlooker(arriving: Bool) {
        onlookers += arriving ? 1 : -1
        base?.countOnlooker(arriving: arriving)
        if onlookers == (arriving ? 1 : 0) { visibility?.onNext(arriving) }
    }
}
