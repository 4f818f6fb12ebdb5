/// One presentation of a scene on one connection.
final class SceneNode {
    let scene: Scene
    let place: Place

    /// It points back up the tree. `remove()` clears it, which is what frees a screen.
    private(set) var owner: Navigator?
    var tree: SceneTree? { owner?.treeOfNodes }

    /// What the scene holds, made on first use since most scenes hold nothing.
    private(set) var contents: Contents?

    /// Small, and beside the flags, since each viewer has a node for each widget.
    private let serial: UInt32
    let isModal: Bool
    var isInTree = false {
        didSet { if isInTree != oldValue { scene.didEnterOrLeaveTree() } }
    }
    var acceptsInput = false
    var isVisible = false {
        didSet {
            guard isVisible != oldValue else { return }
            scene.countOnlooker(arriving: isVisible)
            if isVisible { owner?.coordinator?.sceneDidAppear() }
        }
    }

    final class Contents {
        var slots = Slots()
        var tabs: [SceneStack] = []
        var selectedTab: SceneStack?
        /// Coordinators that were started in the slots or tabs by another than the scene's owner.
        var guests: [Navigator] = []
    }

    init(_ scene: Scene, at place: Place, isModal: Bool, owner: Navigator, tree: SceneTree) {
        self.scene = scene
        serial = scene.stableID == nil ? tree.makeSceneNumber() : 0
        self.place = place
        self.isModal = isModal
        self.owner = owner
        owner.nodes.append(self)
        scene.didPresent(as: self, in: tree)
    }

    /// Counts up within its tree. Zero if the scene has an id of its own.
    var number: Int { Int(serial) }

    var id: String { scene.outputs.sceneID(number: number) }

    var openContents: Contents {
        let opened = contents ?? Contents()
        contents = opened
        return opened
    }

    var isReadOnly: Bool { scene.isReadOnly || !scene.ignoresReadOnly && place.host?.isReadOnly == true }

    var slotName: String? {
        if case .slot(let name, _) = place { name } else { nil }
    }

    /// A modal that only its coordinator can close.
    var isLocked: Bool { isModal && !scene.isDismissible }

    /// Whether it is on that stack, or in a slot or a tab of a scene that is.
    func isWithin(_ stack: SceneStack) -> Bool {
        guard tree != nil else { return false }
        if case .stack(let own) = place, own === stack { return true }
        return place.host?.isWithin(stack) == true
    }

    /// Closes what is above this scene, or above its container, in the stack.
    func closeScenesAbove() {
        if case .slot(_, let host) = place { return host.closeScenesAbove() }
        for node in place.stack.nodes.drop(while: { $0 !== self }).dropFirst().reversed() { node.remove() }
    }

    func remove() {
        guard let tree, let owner else { return }
        self.owner = nil
        switch place {
        case .stack(let stack): stack.nodes.removeLast(identicalTo: self)
        case .slot(_, let host): host.contents?.slots.remove(self)
        }
        owner.nodes.removeLast(identicalTo: self)
        scene.didRemove(self, from: tree)
        tree.navigationDidChange(animated: false)
        tree.mayHaveAbandoned(owner)

        guard let contents else { return }
        // Whatever was started in the slots or tabs cannot outlive them.
        for guest in (owner.children.filter { $0.place?.host === self } + contents.guests).reversed() { guest.end() }
        for node in (contents.slots.nodes + contents.tabs.flatMap(\.nodes)).reversed() { node.remove() }
        self.contents = nil
    }
}

/// A pile of scenes, the root first. The window is one, and each tab is one.
final class SceneStack {
    let host: SceneNode?
    var nodes: [SceneNode] = []

    init(host: SceneNode?) { self.host = host }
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
