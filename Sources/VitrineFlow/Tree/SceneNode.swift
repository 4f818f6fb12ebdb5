/// One presentation of a scene on one connection.
final class SceneNode {
    let scene: Scene
    let id: String
    let place: Place
    let isModal: Bool

    // These point back up the tree. `remove()` clears them, which is what frees a screen.
    private(set) var tree: SceneTree?
    private(set) var owner: Navigator?

    /// What the scene holds, made on first use since most scenes hold nothing.
    private(set) var contents: Contents?

    var isInTree = false
    var acceptsInput = false
    var isVisible = false {
        didSet { if isVisible != oldValue { scene.countOnlooker(arriving: isVisible) } }
    }

    final class Contents {
        var slots = Slots()
        var tabs: [SceneStack] = []
        var selectedTab: SceneStack?
        /// Coordinators that were started in the slots or tabs, and so cannot outlive them.
        var guests: [Navigator] = []
    }

    init(_ scene: Scene, at place: Place, isModal: Bool, owner: Navigator, tree: SceneTree) {
        self.scene = scene
        self.id = scene.stableID ?? tree.makeSceneID()
        self.place = place
        self.isModal = isModal
        self.owner = owner
        self.tree = tree
        owner.nodes.append(self)
        for layer in scene.layers { layer.didPresent(as: self) }
    }

    var openContents: Contents {
        let opened = contents ?? Contents()
        contents = opened
        return opened
    }

    var isReadOnly: Bool { scene.isReadOnly || place.host?.isReadOnly == true }

    var slotName: String? {
        if case .slot(let name, _) = place { name } else { nil }
    }

    /// A modal that only its coordinator can close.
    var isLocked: Bool { isModal && !scene.isDismissible }

    /// Closes what is above this scene, or above its container, in the stack.
    func closeScenesAbove() {
        if case .slot(_, let host) = place { return host.closeScenesAbove() }
        for node in place.stack.nodes.drop(while: { $0 !== self }).dropFirst().reversed() { node.remove() }
    }

    func remove() {
        guard let tree, let owner else { return }
        self.tree = nil
        self.owner = nil
        switch place {
        case .stack(let stack): stack.nodes.removeLast(identicalTo: self)
        case .slot(_, let host): host.contents?.slots.remove(self)
        }
        owner.nodes.removeLast(identicalTo: self)
        for layer in scene.layers { layer.nodes.remove(self) }
        tree.navigationDidChange(animated: false)
        tree.mayHaveAbandoned(owner)

        guard let contents else { return }
        for guest in contents.guests.reversed() { guest.end() }
        for node in (contents.slots.nodes + contents.tabs.flatMap(\.nodes)).reversed() { node.remove() }
        self.contents = nil
    }
}

extension SceneNode: Hashable {
    static func == (lhs: SceneNode, rhs: SceneNode) -> Bool { lhs === rhs }

    func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

/// A pile of scenes, the root first. The window is one, and each tab is one.
final class SceneStack {
    let host: SceneNode?
    var nodes: [SceneNode] = []

    init(host: SceneNode?) { self.host = host }

    /// Searches every tab and slot, selected or not.
    func node(of scene: Scene) -> SceneNode? {
        // Few viewers of a large tree are quicker to rule out than the tree is to search.
        if scene.nodes.count < 64 && !scene.nodes.contains(where: { $0.tree === nodes.first?.tree }) { return nil }
        var remaining = nodes
        while let node = remaining.popLast() {
            if node.scene === scene { return node }
            if let contents = node.contents { remaining += contents.slots.nodes + contents.tabs.flatMap(\.nodes) }
        }
        return nil
    }
}

/// Where a coordinator's root goes.
enum Place {
    case stack(SceneStack)
    case slot(String, of: SceneNode)

    /// Where pushes and modals go: a slot has no stack, and uses its container's.
    var stack: SceneStack {
        switch self {
        case .stack(let stack): stack
        case .slot(_, let host): host.place.stack
        }
    }

    var host: SceneNode? {
        switch self {
        case .stack(let stack): stack.host
        case .slot(_, let host): host
        }
    }
}

extension Array where Element: AnyObject {
    /// Searches from the end, because things mostly leave in the reverse of the order in which they came.
    mutating func removeLast(identicalTo element: Element) {
        if let index = lastIndex(where: { $0 === element }) { remove(at: index) }
    }
}
