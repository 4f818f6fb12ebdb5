import VitrineRx

/// A coordinator's hold on its connection's scene tree: it makes the transitions, and remembers which scenes and
/// children are the coordinator's, so that one path can take them all down.
public final class Navigator {
    /// Nil before the coordinator starts and after it ends.
    package var tree: SceneTree? { isEnding ? nil : treeOfNodes }
    /// The same, but it lasts until its scenes have gone.
    private(set) var treeOfNodes: SceneTree?
    private(set) var place: Place?
    private(set) var coordinator: (any AnyCoordinator)?
    private(set) var children = Few<Navigator>.any([])
    private(set) var parent: Navigator?
    private var ties: Ties?
    var nodes = Few<SceneNode>.any([])
    /// Tells one run from the next, when a parent starts the same child again.
    private(set) var runCount: UInt32 = 0
    private var isEnding = false

    /// What most coordinators do without. There is a navigator for each widget of each viewer, so it is kept small.
    private final class Ties {
        var subscription: (any Disposable)?
        var bag: DisposeBag?
        var endedWithoutResult: (() -> Void)?
        /// How many of its tasks wait for a child, or have yet to act on one's end.
        var waitingTasks = 0
        var wasSpared = false
    }

    private var openTies: Ties {
        let opened = ties ?? Ties()
        ties = opened
        return opened
    }

    var disposeBag: DisposeBag {
        let bag = ties?.bag ?? DisposeBag()
        // After the end, a bag that nobody keeps disposes at once of whatever is put in it.
        if tree != nil || runCount == 0 { openTies.bag = bag }
        return bag
    }

    var showsAnything: Bool { !nodes.isEmpty || children.contains(where: \.showsAnything) }

    /// Keeps it from ending for having nothing to show, until the result is disposed.
    func putOffAbandonment() -> any Disposable {
        guard tree != nil else { return Disposables.create() }
        let ties = openTies
        ties.waitingTasks += 1
        return Disposables.create { [self] in
            ties.waitingTasks -= 1
            guard ties.wasSpared else { return }
            ties.wasSpared = false
            tree?.mayHaveAbandoned(self)
        }
    }

    func spareIfWaiting() -> Bool {
        guard let ties, ties.waitingTasks > 0 else { return false }
        ties.wasSpared = true
        return true
    }

    func isWithin(_ other: Navigator) -> Bool { self === other || parent?.isWithin(other) == true }

    func node(of scene: Scene) -> SceneNode? {
        guard let tree else { return nil }
        return scene.node(in: tree) { $0.owner === self } ?? scene.node(in: tree) { $0.isWithin(tree.window) }
    }

    func begin(
        _ coordinator: any AnyCoordinator, in tree: SceneTree, parent: Navigator?, at place: Place,
        endedWithoutResult: (() -> Void)?
    ) {
        self.coordinator = coordinator
        (treeOfNodes, isEnding) = (tree, false)
        self.parent = parent
        self.place = place
        if let endedWithoutResult { openTies.endedWithoutResult = endedWithoutResult }
        runCount &+= 1
        parent?.children.append(self)
        if let host = place.host, host.owner !== parent, host !== parent?.place?.host {
            host.openContents.guests.append(self)
        }
        tree.census.coordinators += 1
    }

    func keep(_ subscription: any Disposable, untilEndOf run: UInt32) {
        if tree != nil && run == runCount { openTies.subscription = subscription } else { subscription.dispose() }
    }

    /// The one way in which a coordinator ends. `report` tells its parent the result, if there is one.
    func end(reporting report: (() -> Void)? = nil) {
        guard let tree else { return }
        let report = report ?? ties?.endedWithoutResult
        let (ending, subscription, bag, parent) = (coordinator, ties?.subscription, ties?.bag, parent)
        (isEnding, coordinator, ties) = (true, nil, nil)

        // It stops listening first, so that it does not react to the ends of its own children.
        subscription?.dispose()
        _ = consume bag
        for child in children.reversed() { child.end() }
        if nodes.contains(where: { $0.slotName == nil }) { tree.navigationDidChange(animated: true) }
        for node in nodes.reversed() { node.remove() }
        parent?.children.removeLast(identicalTo: self)
        place?.host?.contents?.guests.removeLast(identicalTo: self)
        (self.parent, place) = (nil, nil)
        if isEnding { treeOfNodes = nil }
        tree.census.coordinators -= 1
        withExtendedLifetime(ending) {
            if self === tree.root { tree.end() }
            parent?.coordinator?.childDidEnd(self)
            report?()
        }
    }
}
