/// A YAML value that knows where it was written. Scalars stay text until a reader says what they should be.
struct YAMLNode: Sendable {
    enum Content {
        /// A plain scalar has no quotes, so it may also stand for null, a boolean or a number.
        case scalar(String, isPlain: Bool)
        case list([YAMLNode])
        case map([Entry])
    }

    struct Entry {
        let key: String
        let position: ConfigPosition
        let value: YAMLNode
    }

    let content: Content
    let position: ConfigPosition
    /// How many lists and maps lie inside one another here, through aliases too.
    let depth: Int
    /// Roughly the work of reading all of it: a unit for each node, and more for long text.
    let weight: Int

    init(_ content: Content, at position: ConfigPosition) {
        self.content = content
        self.position = position
        switch content {
        case .scalar(let text, _):
            (depth, weight) = (0, 1 + text.utf8.count / 64)
        case .list(let items):
            (depth, weight) = items.reduce((1, 1)) { (max($0.0, $1.depth + 1), $0.1 + $1.weight) }
        case .map(let entries):
            (depth, weight) = entries.reduce((1, 1)) { (max($0.0, $1.value.depth + 1), $0.1 + $1.value.weight) }
        }
    }

    var text: String? {
        if case .scalar(let text, _) = content { text } else { nil }
    }

    var items: [YAMLNode]? {
        if case .list(let items) = content { items } else { nil }
    }

    var entries: [Entry]? {
        if case .map(let entries) = content { entries } else { nil }
    }

    var isNull: Bool {
        guard case .scalar(let text, isPlain: true) = content else { return false }
        return ["", "~", "null", "Null", "NULL"].contains(text)
    }

    var kindName: String {
        switch content {
        case .scalar: isNull ? "nothing" : "a single value"
        case .list: "a list"
        case .map: "keys and values"
        }
    }
}
