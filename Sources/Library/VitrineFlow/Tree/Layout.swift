/// The scenes that are in the tree, flattened in the order in which they are drawn.
struct Layout {
    struct Item {
        let node: SceneNode
        let parent: SceneNode?
        let presentation: Navigation.Presentation
        /// Beneath a push.
        let isHidden: Bool
        /// How many modals are at or beneath this scene. Only the last one takes Inputs.
        let level: Int

        var inputs: [String] { node.isReadOnly ? [] : node.scene.inputNames }

        func matches(_ entry: Navigation.Entry) -> Bool {
            node.id == entry.id && node.scene.kind == entry.kind && parent?.id == entry.parent
                && presentation == entry.presentation && node.slotName == entry.slot && inputs == entry.inputs
                && node.scene.isDismissible == entry.isDismissible
        }
    }

    private(set) var items: [Item] = []
    private(set) var topLevel = 0

    init(window: SceneStack) {
        items.reserveCapacity(16)
        add(window, isHidden: false, level: 0)
    }

    var route: Route { items.lazy.compactMap(\.node.scene.pinnedRoute).first ?? shownRoute }

    var shownRoute: Route { items.reversed().lazy.compactMap(\.node.scene.route).first ?? "/" }

    /// The scene that Back would close.
    var top: SceneNode? {
        items.last { !$0.isHidden && $0.level == topLevel && [.push, .modal].contains($0.presentation) }?.node
    }

    var navigation: Navigation {
        let entries = items.map { item in
            let scene = item.node.scene
            return Navigation.Entry(
                id: item.node.id, kind: scene.kind, parent: item.parent?.id, presentation: item.presentation,
                slot: item.node.slotName, inputs: item.inputs,
                isDismissible: scene.isDismissible)
        }
        return Navigation(route: route, entries: entries)
    }

    func matches(_ navigation: Navigation) -> Bool {
        items.count == navigation.entries.count && route == navigation.route
            && items.indices.allSatisfy { items[$0].matches(navigation.entries[$0]) }
    }

    private mutating func add(_ stack: SceneStack, isHidden: Bool, level: Int) {
        var (isHidden, level) = (isHidden, level)
        var beneath: SceneNode?
        for (index, node) in stack.nodes.enumerated() {
            let isUnderPush = stack.nodes.dropFirst(index + 1).first?.isModal == false
            var presentation: Navigation.Presentation = stack.host == nil ? .root : .tab
            if beneath != nil { presentation = node.isModal ? .modal : .push }
            if presentation == .modal {
                // A tab's modal lies over the whole window, and so over whatever is pushed on the tab bar.
                topLevel += 1
                (isHidden, level) = (false, topLevel)
            }
            add(
                Item(
                    node: node, parent: beneath ?? stack.host, presentation: presentation,
                    isHidden: isHidden || isUnderPush, level: level))
            beneath = node
        }
    }

    private mutating func add(_ item: Item) {
        items.append(item)
        guard let contents = item.node.contents else { return }
        for node in contents.slots.nodes {
            add(Item(node: node, parent: item.node, presentation: .slot, isHidden: item.isHidden, level: item.level))
        }
        if let tab = contents.selectedTab { add(tab, isHidden: item.isHidden, level: item.level) }
    }
}
