import VitrineRx

/// A coordinator's hold on its connection's scene tree: it makes the transitions, and remembers which scenes and
/// children are the coordinator's, so that one path can take them all down.
public final class Navigator {
    /// Nil before the coordinator starts and after it ends.
    package private(set) var tree: SceneTree?
    private(set) var place: Place?
    private(set) var coordinator: (any AnyCoordinator)?
    private(set) var children: [Navigator] = []
    /// Tells one run from the next, when a parent starts the same child again.
    private(set) var runCount = 0
    var nodes: [SceneNode] = []

    private(set) var parent: Navigator?
    private var subscription: (any Disposable)?
    private var bag: DisposeBag?
    private var endedWithoutResult: (() -> Void)?

    var disposeBag: DisposeBag {
        let bag = bag ?? DisposeBag()
        // After the end, a bag that nobody keeps disposes at once of whatever is put in it.
        if tree != nil || runCount == 0 { self.bag = bag }
        return bag
    }

    var showsAnything: Bool { !nodes.isEmpty || children.contains(where: \.showsAnything) }

    func isWithin(_ other: Navigator) -> Bool { self === other || parent?.isWithin(other) == true }

    func node(of scene: Scene) -> SceneNode? {
        // A shared scene is in thousands of trees, so this tree is the shorter search.
        nodes.first { $0.scene === scene } ?? tree?.window.node(of: scene)
    }

    func begin(
        _ coordinator: any AnyCoordinator, in tree: SceneTree, parent: Navigator?, at place: Place,
        endedWithoutResult: (() -> Void)?
    ) {
        self.coordinator = coordinator
        self.tree = tree
        self.parent = parent
        self.place = place
        self.endedWithoutResult = endedWithoutResult
        runCount += 1
        parent?.children.append(self)
        if place.host !== parent?.place?.host { place.host?.openContents.guests.append(self) }
        tree.census.coordinators += 1
    }

    func keep(_ subscription: any Disposable, untilEndOf run: Int) {
        if tree != nil && run == runCount { self.subscription = subscription } else { subscription.dispose() }
    }

    /// The one way in which a coordinator ends. `report` tells its parent the result, if there is one.
    func end(reporting report: (() -> Void)? = nil) {
        guard let tree else { return }
        let report = report ?? endedWithoutResult
        let (ending, subscription, bag) = (coordinator, subscription, bag)
        (self.tree, coordinator, self.subscription, self.bag, endedWithoutResult) = (nil, nil, nil, nil, nil)

        // It stops listening first, so that it does not react to the ends of its own children.
        subscription?.dispose()
        _ = consume bag
        for child in children.reversed() { child.end() }
        if nodes.contains(where: { $0.slotName == nil }) { tree.navigationDidChange(animated: true) }
        for node in nodes.reversed() { node.remove() }
        parent?.children.removeLast(identicalTo: self)
        place?.host?.contents?.guests.removeLast(identicalTo: self)
        (parent, place) = (nil, nil)
        tree.census.coordinators -= 1
        withExtendedLifetime(ending) { report?() }
    }
}
