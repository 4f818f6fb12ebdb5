/// Where one scene is presented. A shared scene is in thousands of trees, and a tree may hold thousands of scenes, so
/// neither is ever searched for the other.
struct Presentations {
    private var firsts: [ObjectIdentifier: SceneNode] = [:]
    /// Only for a tree that has the scene more than once, as in two tabs.
    private var others: [ObjectIdentifier: [SceneNode]] = [:]
    /// Kept from one update to the next, since visiting thousands of nodes costs a cache miss for each.
    private var knownReaders: [any SceneTreeDelegate]?

    /// The delegates of the trees that show the scene, in the order in which they lie in memory.
    mutating func readers() -> [any SceneTreeDelegate] {
        if let knownReaders { return knownReaders }
        var readers: [any SceneTreeDelegate] = []
        each { if $0.isInTree, let delegate = $0.tree?.delegate { readers.append(delegate) } }
        guard readers.count > 1 else { return readers }
        readers.sort { ObjectIdentifier($0) < ObjectIdentifier($1) }
        knownReaders = readers
        return readers
    }

    var isEmpty: Bool { firsts.isEmpty }

    mutating func forgetReaders() { knownReaders = nil }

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
        forgetReaders()
        let key = ObjectIdentifier(tree)
        if firsts[key] === node {
            firsts[key] = others[key]?.popLast()
        } else {
            others[key]?.removeLast(identicalTo: node)
        }
        if others[key]?.isEmpty == true { others[key] = nil }
    }
}
