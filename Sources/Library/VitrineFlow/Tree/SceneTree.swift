import VitrineJSON

/// Something that happens once, such as a toast.
package struct Effect {
    package let scene: String?
    package let name: String
    package let value: JSON

    package init(scene: String?, name: String, value: JSON) {
        self.scene = scene
        self.name = name
        self.value = value
    }
}

package protocol SceneTreeDelegate: AnyObject {
    /// Something changed. The delegate calls `settle()` and reads the tree once the current callback has returned.
    func treeNeedsFlush()
    func treeDidEmit(_ effect: Effect)
    func treeDidEnd()
    var visitorSource: (any VisitorSource)? { get }
}

/// The coordinators and scenes of one connection. Whoever starts it must `end()` it.
package final class SceneTree {
    /// Counts the coordinators that are alive, across every tree that shares it.
    package final class Census {
        package internal(set) var coordinators = 0

        package init() {}
    }

    /// Held until the tree ends.
    package var delegate: (any SceneTreeDelegate)?
    /// Whether a page is connected. No scene is visible without one.
    package var isWatched = false {
        didSet { if isWatched != oldValue { unsettle() } }
    }
    /// Changes whenever `navigation` may have.
    package private(set) var revision = 0
    /// Whether any of the transitions that led to this revision asked for animation.
    package private(set) var isAnimated = false

    let census: Census
    let window = SceneStack(host: nil)
    private(set) var root: Navigator?
    weak var notFound: SceneNode?
    private var shown: [SceneNode] = []
    /// Coordinators that have lost a scene, and end if it was their last.
    private var bereft: [Navigator] = []
    private var isSettled = true
    private var wantsAnimation: Bool?
    private var sceneCount: UInt32 = 0

    package init(census: Census) { self.census = census }

    package var hasEnded: Bool { root == nil }

    /// The route of what is on top, even where the address is pinned.
    package var shownRoute: Route { Layout(window: window).shownRoute }

    package var navigation: Navigation { Layout(window: window).navigation }

    /// Whether `navigation` is the same as `other`, which is found without making it.
    package func shows(_ other: Navigation) -> Bool { Layout(window: window).matches(other) }

    /// How many scenes `navigation` has.
    package var shownCount: Int { shown.count }

    /// Visits the Outputs of the scenes of `navigation`. A scene that extends another has two sets.
    package func eachOutputSet(_ visit: (OutputSet, _ sceneNumber: Int) -> Void) {
        for node in shown { node.scene.eachLayer { visit($0.outputs, node.number) } }
    }

    package func start<Result>(_ coordinator: Coordinator<Result>, at route: Route) {
        root = coordinator.navigator
        coordinator.run(in: self, parent: nil, at: .stack(window), finish: nil)
        navigate(to: route)
    }

    package func end() {
        guard let ending = root else { return }
        root = nil
        ending.end()
        settle()
        delegate.take()?.treeDidEnd()
    }

    // MARK: What a person does

    package func send(_ name: String, value: JSON, to id: String) throws(InputError) {
        settle()
        guard let node = shown.first(where: { $0.id == id }) else { throw .sceneGone(id) }
        guard node.acceptsInput else { throw .sceneCovered(id) }
        guard !node.isReadOnly else { throw .unknownName(name, known: []) }
        try node.scene.receive(name, value: value)
        settle()
    }

    package func back() {
        guard let top = Layout(window: window).top, !top.isLocked else { return }
        top.remove()
        navigationDidChange(animated: true)
        settle()
    }

    // MARK: Settling

    /// Ends the coordinators that have nothing left to show, and tells scenes whether they are visible.
    ///
    /// Transitions do not do this themselves, so that a scene that a deep link passes through never appears, and so
    /// that a coordinator can close its scene and then give its result.
    package func settle() {
        while !isSettled {
            endAbandonedCoordinators()
            isSettled = true
            let layout = Layout(window: window)
            let previous = shown
            shown = layout.items.map(\.node)
            for node in previous { node.isInTree = false }
            for item in layout.items {
                item.node.isInTree = true
                item.node.acceptsInput = !item.isHidden && item.level == layout.topLevel
            }
            // Arrivals go first, so that work shared by the old and the new screen does not stop in between.
            for item in layout.items where isWatched && !item.isHidden && item.node.tree != nil {
                item.node.isVisible = true
            }
            for item in layout.items where !isWatched || item.isHidden { item.node.isVisible = false }
            for node in previous where !node.isInTree { node.isVisible = false }
        }
        if let wantsAnimation { (isAnimated, self.wantsAnimation) = (wantsAnimation, nil) }
    }

    /// Spares `actor`, the coordinator that is making a transition, and its ancestors, until the tree settles.
    func endAbandonedCoordinators(sparing actor: Navigator? = nil) {
        while let index = bereft.lastIndex(where: { actor?.isWithin($0) != true }) {
            let navigator = bereft.remove(at: index)
            guard navigator !== root, navigator.tree != nil, !navigator.showsAnything else { continue }
            guard !navigator.spareIfWaiting() else { continue }
            // A parent that only strings children together has lost its last scene too, unless it starts another.
            let parent = navigator.parent
            navigator.end()
            if let parent { bereft.append(parent) }
        }
    }

    func mayHaveAbandoned(_ navigator: Navigator) {
        bereft.append(navigator)
        unsettle()
    }

    func navigationDidChange(animated: Bool) {
        revision += 1
        wantsAnimation = animated || wantsAnimation == true
        unsettle()
    }

    package func emit(_ effect: Effect) {
        delegate?.treeDidEmit(effect)
    }

    func makeSceneNumber() -> UInt32 {
        sceneCount &+= 1
        return sceneCount
    }

    private func unsettle() {
        isSettled = false
        delegate?.treeNeedsFlush()
    }
}
