/// Top-level keys that are added to a file's own, or make a file by themselves.
package struct ConfigAdditions: Sendable {
    /// What sections can start from, by name.
    package var anchors: [(name: String, keys: DraftKeys)]
    package var keys: DraftKeys

    package init(_ keys: DraftKeys, anchors: [(name: String, keys: DraftKeys)] = []) {
        (self.keys, self.anchors) = (keys, anchors)
    }

    func added(to root: YAMLNode) -> YAMLNode {
        var bases: [String: YAMLNode] = [:]
        for (name, keys) in anchors { bases[name] = keys.draft.node(at: .start, bases: bases) }
        return root.overlaid(with: keys.draft.node(at: .start, bases: bases))
    }
}

extension ConfigDraft {
    fileprivate func node(at outer: ConfigPosition, bases: [String: YAMLNode]) -> YAMLNode {
        switch self {
        case .template(let text): return YAMLNode(.scalar(text, isPlain: false), at: outer)
        case .literal(let text): return YAMLNode(.scalar(text, isPlain: true), at: outer)
        case .list(let items): return YAMLNode(.list(items.map { $0.node(at: outer, bases: bases) }), at: outer)

        case .section(let keys):
            var position = outer
            position.part = keys.part ?? outer.part
            let own = keys.entries.map { key, draft in
                let value = draft.node(at: position, bases: bases)
                return YAMLNode.Entry(key: key, position: value.position, value: value)
            }
            let inherited = keys.base.flatMap { bases[$0]?.entries }?.filter { keys[$0.key] == nil } ?? []
            let node = YAMLNode(.map(inherited + own), at: position)
            return keys.amendment.map { node.overlaid(with: $0.node) } ?? node
        }
    }
}

extension YAMLNode {
    /// The lists to which more can be added. Any other is one value, such as a place, and is replaced.
    private static let growingLists: Set = ["boards", "dashboards", "overrides", "transform"]

    fileprivate func overlaid(with other: YAMLNode, as key: String = "") -> YAMLNode {
        switch (content, other.content) {
        case (.map(let own), .map(let theirs)):
            let kept = own.map { entry in
                theirs.first { $0.key == entry.key }.map {
                    Entry(key: $0.key, position: $0.position, value: entry.value.overlaid(with: $0.value, as: $0.key))
                } ?? entry
            }
            return YAMLNode(.map(kept + theirs.filter { entry in !own.contains { $0.key == entry.key } }), at: position)
        case (.list(let own), .list(let theirs)) where Self.growingLists.contains(key):
            return YAMLNode(.list(own + theirs), at: position)
        case (.scalar, .list(let theirs)) where Self.growingLists.contains(key) && !isNull:
            return YAMLNode(.list([self] + theirs), at: position)
        default:
            // A section in the wrong form stays, so that it is reported and not lost.
            return isNull || !(key.isEmpty || Self.growingLists.contains(key)) ? other : self
        }
    }
}
