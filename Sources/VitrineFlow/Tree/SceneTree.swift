import VitrineJSON
import VitrineRx

/// Something that happens once, such as a toast.
package struct Effect {
    package let scene: String?
    package let name: String
    package let value: JSON
}

package protocol SceneTreeDelegate: AnyObject {
    /// Something changed. The delegate calls `settle()` and reads the tree once the current callback has returned.
    func treeNeedsFlush()
    func treeDidEmit(_ effect: Effect)
    func treeDidEnd()
}

/// The coordinators and scenes of one connection. Whoever starts it must `end()` it.
package final class SceneTree {
    /// Counts the coordinators that are alive, across every tree that shares it.
    package final class Census {
        package internal(set) var coordinators = 0

        package init() {}
    }

    package weak var delegate: (any SceneTreeDelegate)?
    /// Whether a page is connected. No scene is visible without one.
    package var isWatched = false {
        didSet { if isWatched != oldValue { unsettle() } }
    }
    /// Changes whenever `navigation` may have.
    package private(set) var revision = 0
    package private(set) var isLastTransitionAnimated = false

    let census: Census
    let window = SceneStack(host: nil)
    private var root: Navigator?
    private var notFound: SceneNode?
    private var shown: [SceneNode] = []
    /// Coordinators that have lost a scene, and end if it was their last.
    private var bereft: [Navigator] = []
    private var isSettled = true
    private var sceneCount = 0

    package init(census: Census) { self.census = census }

    package var navigation: Navigation { Layout(window: window).navigation }

    /// The scenes of `navigation`, with their ids.
    package var scenes: [(id: String, scene: Scene)] { shown.map { ($0.id, $0.scene) } }

    package func start<Result>(_ coordinator: Coordinator<Result>, at route: Route) {
        root = coordinator.navigator
        coordinator.run(in: self, parent: nil, at: .stack(window)) { [weak self] _ in self?.end() }
        navigate(to: route)
        isLastTransitionAnimated = false
    }

    package func end() {
        guard let ending = root else { return }
        root = nil
        notFound = nil
        ending.end()
        settle()
        delegate?.treeDidEnd()
    }

    // MARK: What a person does

    package func send(_ name: String, value: JSON, to id: String) throws(InputError) {
        settle()
        guard let node = shown.first(where: { $0.id == id }) else { throw .sceneGone(id) }
        guard node.acceptsInput else { throw .sceneCovered(id) }
        try node.scene.receive(name, value: value)
        settle()
    }

    package func back() {
        guard let top = Layout(window: window).top, top.scene.isDismissible else { return }
        top.remove()
        navigationDidChange(animated: true)
        settle()
    }

    /// Follows a deep link. The browser's Back and Forward arrive here too.
    package func navigate(to route: Route) {
        notFound?.remove()
        notFound = nil
        dismissModals()
        endAbandonedCoordinators()
        if let root, root.coordinator?.navigate(to: route) == false {
            if route.path.isEmpty {
                root.popToRoot()
            } else if Layout(window: window).route.path != route.path {
                notFound = try? root.present(.notFound(route), isModal: false)
            }
        }
        // Even when nothing moved, since the address bar now shows what was asked for rather than what is.
        navigationDidChange(animated: true)
        settle()
    }

    private func dismissModals() {
        for item in Layout(window: window).items.reversed() where item.presentation == .modal {
            guard item.node.scene.isDismissible else { continue }
            let inside = item.node.place.stack.nodes.drop { $0 !== item.node }.dropFirst().prefix { !$0.isModal }
            for node in inside.reversed() + [item.node] { node.remove() }
        }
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
            let visible = Set(layout.items.filter { isWatched && !$0.isHidden }.map(\.node))
            for node in shown where visible.contains(node) && node.tree != nil { node.isVisible = true }
            for node in previous where !visible.contains(node) { node.isVisible = false }
        }
    }

    /// Spares `actor`, the coordinator that is making a transition, and its ancestors, until the tree settles.
    func endAbandonedCoordinators(sparing actor: Navigator? = nil) {
        while let index = bereft.lastIndex(where: { actor?.isWithin($0) != true }) {
            let navigator = bereft.remove(at: index)
            if navigator !== root && !navigator.showsAnything { navigator.end() }
        }
    }

    func mayHaveAbandoned(_ navigator: Navigator) {
        bereft.append(navigator)
        unsettle()
    }

    func didRemove(_ node: SceneNode, ownedBy owner: Navigator) {
        revision += 1
        mayHaveAbandoned(owner)
    }

    func navigationDidChange(animated: Bool) {
        revision += 1
        isLastTransitionAnimated = animated
        unsettle()
    }

    func emit(_ effect: Effect) {
        delegate?.treeDidEmit(effect)
    }

    func makeSceneID() -> String {
        sceneCount += 1
        return "s\(sceneCount)"
    }

    private func unsettle() {
        isSettled = false
        delegate?.treeNeedsFlush()
    }
}
