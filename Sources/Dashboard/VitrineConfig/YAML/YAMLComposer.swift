import VitrineJSON
import VitrineSupport

/// Builds the tree of nodes, resolving aliases and `<<` merges within bounds.
struct YAMLComposer {
    /// How much all aliases together may add. Without a bound, ten lines can stand for a billion values.
    private static let expansionLimit = 200_000

    private let events: YAMLEvents
    private let log: ConfigContext
    private var anchors: [String: YAMLNode] = [:]
    private var expansion = 0

    /// Throws what makes the rest unreadable; lesser problems go to `log`.
    static func document(in text: String, log: ConfigContext) throws(ConfigProblem) -> YAMLNode {
        var composer = YAMLComposer(events: YAMLEvents(text: text), log: log)
        let documents = try composer.nodes(depth: 0).filter { !$0.isNull }
        if let second = documents.dropFirst().first {
            log.report("a second document starts here; remove the --- above it", at: second.position)
        }
        return documents.first ?? YAMLNode(.map([]), at: .start)
    }

    /// The nodes up to the end of the current list, map or stream.
    private mutating func nodes(depth: Int) throws(ConfigProblem) -> [YAMLNode] {
        var nodes: [YAMLNode] = []
        while let node = try node(depth: depth) { nodes.append(node) }
        return nodes
    }

    private mutating func node(depth: Int) throws(ConfigProblem) -> YAMLNode? {
        let event = try events.next()
        let content: YAMLNode.Content
        switch event.kind {
        case .collectionEnd, .streamEnd: return nil
        case .alias(let name): return try resolve(name, at: event.position, depth: depth)
        case .scalar(let text, let isPlain): content = .scalar(text, isPlain: isPlain)
        case .listStart, .mapStart:
            try check(depth: depth + 1, at: event.position)
            let children = try nodes(depth: depth + 1)
            content = event.kind == .listStart ? .list(children) : .map(entries(pairing: children))
        }
        if let tag = event.tag, !tag.hasPrefix("tag:yaml.org,2002:") {
            log.report(
                "tags are not supported; put quotes around a value that starts with !, or use ${NAME} for a secret",
                at: event.position)
        }
        let node = YAMLNode(content, at: event.position)
        if let anchor = event.anchor { anchors[anchor] = node }
        return node
    }

    private mutating func resolve(_ name: String, at position: ConfigPosition, depth: Int) throws(ConfigProblem)
        -> YAMLNode
    {
        guard let node = anchors[name] else {
            // The name is left out: it may be a password that happens to start with a star.
            let advice =
                Suggestion.nearest(to: name, among: anchors.keys.sorted()).map { "did you mean *\($0)?" }
                ?? "put quotes around a value that starts with *"
            throw ConfigProblem(position: position, message: "this alias names no complete anchor above it; \(advice)")
        }
        try check(depth: depth + node.depth, at: position)
        expansion += node.weight
        guard expansion <= Self.expansionLimit else {
            throw ConfigProblem(
                position: position, message: "aliases expand to more than \(Self.expansionLimit) values; use fewer")
        }
        return YAMLNode(node.content, at: position)
    }

    private func check(depth: Int, at position: ConfigPosition) throws(ConfigProblem) {
        guard depth > JSON.depthLimit else { return }
        throw ConfigProblem(position: position, message: "nested deeper than \(JSON.depthLimit) levels")
    }

    /// A map's own keys beat merged ones, and an earlier merge beats a later one.
    private func entries(pairing children: [YAMLNode]) -> [YAMLNode.Entry] {
        var own: [YAMLNode.Entry] = []
        var merged: [YAMLNode.Entry] = []
        var lines: [String: Int] = [:]
        for index in stride(from: 1, to: children.count, by: 2) {
            let (key, value) = (children[index - 1], children[index])
            guard case .scalar(let name, let isPlain) = key.content else {
                log.report("a key must be text; put quotes around a value that starts with { or [", at: key.position)
                continue
            }
            if name == "<<", isPlain {
                merged += mergedEntries(from: value)
            } else if let line = lines[name] {
                log.report(
                    "duplicate key \(Suggestion.quoted(name)); it is already set at line \(line)", at: key.position)
            } else {
                lines[name] = key.position.line
                own.append(YAMLNode.Entry(key: name, position: key.position, value: value))
            }
        }
        var taken = Set(lines.keys)
        return merged.filter { taken.insert($0.key).inserted } + own
    }

    private func mergedEntries(from value: YAMLNode) -> [YAMLNode.Entry] {
        (value.items ?? [value]).flatMap { source in
            if source.entries == nil {
                log.report(
                    "<< merges keys and values, as in <<: *defaults, but found \(source.kindName)", at: source.position)
            }
            return source.entries ?? []
        }
    }
}
