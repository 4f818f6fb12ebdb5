import VitrineRx

/// Why a transition was not made.
public struct NavigationError: Error, Equatable, CustomStringConvertible {
    /// The cause, as a sentence.
    public let description: String

    /// The coordinator has not started, or has ended.
    public static let notRunning = Self(description: "The coordinator has not started, or has ended.")
    /// A coordinator was started twice.
    public static let alreadyRunning = Self(description: "The coordinator is running already; make a new one.")
    /// The scene to pop to, or to embed in, is not on the stack.
    public static let notPresented = Self(description: "The scene is not on this stack.")
    /// A scene was presented twice.
    public static let alreadyPresented = Self(description: "The scene is on screen already; make a new one.")
    /// Only the root is left.
    public static let nothingToPop = Self(description: "There is nothing above the root to pop.")
    /// The stack is full.
    public static let tooDeep = Self(description: "A stack holds at most \(Navigator.stackLimit) scenes.")
}

// Each transition is made at once, whether or not anyone subscribes to what it returns. That observable emits and
// completes if the transition was made, and fails with a `NavigationError` if it was not.
extension Navigator {
    /// Keeps a client from pushing screens without end.
    static let stackLimit = 64

    /// It never changes, so every transition can return the same one.
    private nonisolated(unsafe) static let made = Observable.just(())

    /// Replaces the whole stack with `scene`, or the slot's content if the coordinator runs in a slot.
    @discardableResult
    public func root(_ scene: Scene, animated: Bool = false) -> Observable<Void> {
        transition(animated: animated) { place in try replaceContent(of: place, with: scene) }
    }

    /// Shows `scene` over the top of the stack. Over a modal, it shows inside that modal.
    @discardableResult
    public func push(_ scene: Scene, animated: Bool = true) -> Observable<Void> {
        push([scene], animated: animated)
    }

    /// Pushes several scenes as one transition. Only the last appears.
    @discardableResult
    public func push(_ path: [Scene], animated: Bool = true) -> Observable<Void> {
        transition(animated: animated) { place in
            guard place.stack.nodes.count + path.count <= Self.stackLimit else { throw NavigationError.tooDeep }
            guard Set(path.map(ObjectIdentifier.init)).count == path.count, path.allSatisfy({ node(of: $0) == nil })
            else { throw NavigationError.alreadyPresented }
            for scene in path { try present(scene, isModal: false) }
        }
    }

    /// Shows `scene` in a dialog. The scenes beneath stay visible but take no Inputs.
    @discardableResult
    public func modal(_ scene: Scene, animated: Bool = true) -> Observable<Void> {
        transition(animated: animated) { _ in try present(scene, isModal: true) }
    }

    /// Closes the top of the stack, whether it was pushed or is a modal.
    @discardableResult
    public func pop(animated: Bool = true) -> Observable<Void> {
        transition(animated: animated) { place in
            guard place.stack.nodes.count > 1 else { throw NavigationError.nothingToPop }
            place.stack.nodes.last?.remove()
        }
    }

    /// Closes everything above the root of the stack.
    @discardableResult
    public func popToRoot(animated: Bool = true) -> Observable<Void> {
        transition(animated: animated) { place in
            for node in place.stack.nodes.dropFirst().reversed() { node.remove() }
        }
    }

    /// Closes everything above `scene` in its stack.
    @discardableResult
    public func popTo(_ scene: Scene, animated: Bool = true) -> Observable<Void> {
        transition(animated: animated) { _ in
            guard let target = node(of: scene) else { throw NavigationError.notPresented }
            target.closeScenesAbove()
        }
    }

    /// Shows `scene` in a named slot of `container`, in place of what was there. Nil empties the slot.
    @discardableResult
    public func embed(_ scene: Scene?, in slot: String, of container: Scene, animated: Bool = false) -> Observable<Void>
    {
        transition(animated: animated) { _ in
            guard let host = node(of: container) else { throw NavigationError.notPresented }
            try replaceContent(of: .slot(slot, of: host), with: scene)
        }
    }

    /// Shows a short message that goes away by itself.
    public func toast(_ text: String) {
        tree?.emit(Effect(scene: (nodes.last ?? tree?.window.nodes.first)?.id, name: "toast", value: .string(text)))
    }

    /// What the address bar shows. Nil unless the coordinator is running.
    package var route: Route? { tree.map { Layout(window: $0.window).route } }

    /// Goes to a route as if the visitor had followed a link to it.
    package func follow(_ route: Route) { tree?.navigate(to: route) }

    /// Like `embed` for each, in slots that are known to be empty, which spares searching the others.
    package func fill(_ slots: [(name: String, scene: Scene)], of container: Scene) {
        guard !slots.isEmpty else { return }
        transition(animated: false) { _ in
            guard let tree, let host = node(of: container) else { throw NavigationError.notPresented }
            let (stack, contents) = (host.place.stack, host.openContents)
            // Room for just so many, since every viewer has these lists.
            contents.slots.reserve(slots.count)
            nodes.reserve(slots.count)
            for (name, scene) in slots where scene.node(in: tree, where: { $0.isWithin(stack) }) == nil {
                contents.slots.insert(try makeNode(scene, at: .slot(name, of: host), isModal: false), at: nil)
            }
        }
    }

    /// Orders a container's slots, which otherwise come in the order in which they were filled.
    package func arrangeSlots(of container: Scene, as names: [String]) {
        transition(animated: false) { _ in node(of: container)?.contents?.slots.arrange(as: names) }
    }

    @discardableResult
    func transition(animated: Bool, _ change: (Place) throws -> Void) -> Observable<Void> {
        guard let tree, let place else { return .error(NavigationError.notRunning) }
        do {
            try change(place)
        } catch {
            // A coordinator whose first scene was refused would otherwise wait for ever, unseen.
            if error as? NavigationError != .nothingToPop { tree.mayHaveAbandoned(self) }
            return .error(error)
        }
        tree.navigationDidChange(animated: animated)
        tree.endAbandonedCoordinators(sparing: self)
        return Self.made
    }

    @discardableResult
    func present(_ scene: Scene, isModal: Bool) throws -> SceneNode {
        guard let stack = place?.stack else { throw NavigationError.notRunning }
        guard stack.nodes.count < Self.stackLimit else { throw NavigationError.tooDeep }
        guard node(of: scene) == nil else { throw NavigationError.alreadyPresented }
        let node = try makeNode(scene, at: .stack(stack), isModal: isModal)
        stack.nodes.append(node)
        return node
    }

    private func replaceContent(of place: Place, with scene: Scene?) throws {
        switch place {
        case .stack(let stack):
            let current = scene.flatMap(node(of:))
            guard current == nil || stack.nodes.contains(where: { $0 === current }) else {
                throw NavigationError.alreadyPresented
            }
            let kept = current === stack.nodes.first && current?.owner === self ? current : nil
            for node in stack.nodes.reversed() where node !== kept { node.remove() }
            if let scene, kept == nil { stack.nodes.insert(try makeNode(scene, at: place, isModal: false), at: 0) }
        case .slot(let name, let host):
            let contents = host.openContents
            let index = contents.slots.index(of: name)
            let previous = index.map { contents.slots.nodes[$0] }
            // Another tab may hold the same shared scene, since only one tab is ever on the page.
            if let tree, let current = scene?.node(in: tree, where: { $0.isWithin(place.stack) }) {
                guard current === previous else { throw NavigationError.alreadyPresented }
                if current.owner === self { return }
            }
            previous?.remove()
            guard let scene else { return }
            let node = try makeNode(scene, at: place, isModal: false)
            contents.slots.insert(node, at: index)
        }
    }

    private func makeNode(_ scene: Scene, at place: Place, isModal: Bool) throws -> SceneNode {
        guard let tree, place.host == nil || place.host?.tree != nil else { throw NavigationError.notRunning }
        return SceneNode(scene, at: place, isModal: isModal, owner: self, tree: tree)
    }
}
