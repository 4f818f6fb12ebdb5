/// The scenes in one container's slots, in order.
struct Slots {
    private(set) var nodes: [SceneNode] = []
    /// Kept only once there are so many that searching before filling each would be slow.
    private var names: Set<String?>?

    func index(of name: String) -> Int? {
        names?.contains(name) == false ? nil : nodes.firstIndex { $0.slotName == name }
    }

    mutating func reserve(_ more: Int) { nodes.reserveCapacity(nodes.count + more) }

    mutating func insert(_ node: SceneNode, at index: Int?) {
        if let index, index < nodes.count { nodes.insert(node, at: index) } else { nodes.append(node) }
        names?.insert(node.slotName)
        if names == nil && nodes.count > 32 { names = Set(nodes.map(\.slotName)) }
    }

    mutating func remove(_ node: SceneNode) {
        nodes.removeLast(identicalTo: node)
        names?.remove(node.slotName)
    }

    /// Slots that are not named go last.
    mutating func arrange(as order: [String]) {
        let ranks = Dictionary(zip(order, 0...), uniquingKeysWith: min)
        let rank = { (node: SceneNode) in node.slotName.flatMap { ranks[$0] } ?? order.count }
        nodes.sort { rank($0) < rank($1) }
    }
}
