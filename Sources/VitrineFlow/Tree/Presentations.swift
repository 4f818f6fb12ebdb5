/// Where one scene is presented. A shared scene is in thousands of trees, and a tree may hold thousands of scenes, so
/// neither is ever searched for the other.
struct Presentations {
    private var firsts: [ObjectIdentifier: SceneNode] = [:]
    /// Only for a tree that has the scene more than once, as in two tabs.
    private var others: [ObjectIdentifier: [SceneNode]] = [:]

    func each(_ body: (SceneNode) -> Void) {
        for node in firsts.values { body(node) }
        for node in others.values.joined() { body(node) }
    }

    func first(in tree: SceneTree, where isWanted: (SceneNode) -> Bool) -> SceneNode? {
        guard let first = firsts[ObjectIdentifier(tree)] else { return nil }
        return isWanted(first) ? first : others[ObjectIdentifier(tree)]?.first(where: isWanted)
    }

    mutating func insert(_ node: SceneNode, in tree: SceneTree) {
        let key = ObjectIdentifier(tree)
        if let earlier = firsts.updateValue(node, forKey: key) { others[key, default: []].append(earlier) }
    }

    mutating func remove(_ node: SceneNode, from tree: SceneTree) {
        let key = ObjectIdentifier(tree)
        if firsts[key] === node {
            firsts[key] = others[key]?.popLast()
        } else {
            others[key]?.removeLast(identicalTo: node)
        }
        if others[key]?.isEmpty == true { others[key] = nil }
    }
}
