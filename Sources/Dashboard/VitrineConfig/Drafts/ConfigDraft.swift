import VitrineJSON
import VitrineSupport

/// Configuration that a program has made. It can be read along with a file, or printed as one.
///
/// Its text stays text: nothing in it names a variable or an anchor unless it is made to.
package enum ConfigDraft: Sendable {
    /// As the file would have it, with `$name` for a variable and `$$` for a dollar.
    case template(String)
    /// A number, true or false.
    case literal(String)
    case list([ConfigDraft])
    case section(DraftKeys)

}

/// The keys of one section of a draft, in order.
package struct DraftKeys: Sendable, ExpressibleByDictionaryLiteral {
    private(set) var entries: [(key: String, value: ConfigDraft)] = []
    /// The anchor whose keys it starts from.
    package var base: String?
    /// What a problem within it is laid to.
    package var part: String?
    /// Keys from the file, which win over its own.
    package var amendment: ConfigFragment?

    package init(dictionaryLiteral members: (String, (any Drafted)?)...) {
        for case (let key, let value?) in members { self[key] = value }
    }

    package init() {}

    package var isEmpty: Bool { entries.isEmpty }

    /// Setting nil, or a list or a section with nothing in it, leaves the key out.
    package subscript(key: String) -> (any Drafted)? {
        get { entries.first { $0.key == key }?.value }
        set {
            switch (entries.firstIndex { $0.key == key }, (newValue?.draft).flatMap { $0.isEmpty ? nil : $0 }) {
            case (let index?, let value?): entries[index].value = value
            case (let index?, nil): entries.remove(at: index)
            case (nil, let value?): entries.append((key, value))
            case (nil, nil): break
            }
        }
    }

    package mutating func add(_ others: DraftKeys) {
        for (key, value) in others.entries { self[key] = value }
    }

    package func adding(_ others: DraftKeys) -> DraftKeys {
        var keys = self
        keys.add(others)
        return keys
    }
}

extension ConfigDraft {
    fileprivate var isEmpty: Bool {
        switch self {
        case .list(let items): items.isEmpty
        case .section(let keys): keys.isEmpty && keys.base == nil
        case .template, .literal: false
        }
    }
}

/// What can be a value in a draft.
package protocol Drafted {
    var draft: ConfigDraft { get }
}

extension ConfigDraft: Drafted {
    package var draft: ConfigDraft { self }
}

extension DraftKeys: Drafted {
    package var draft: ConfigDraft { .section(self) }
}

extension String: Drafted {
    package var draft: ConfigDraft { .template(escapedForConfiguration) }
    package var escapedForConfiguration: String {
        utf8.contains(UInt8(ascii: "$")) ? escaping("$") { _ in "$$" } : self
    }
}

extension Bool: Drafted {
    package var draft: ConfigDraft { .literal(description) }
}

extension Int: Drafted {
    package var draft: ConfigDraft { .literal(description) }
}

extension Double: Drafted {
    package var draft: ConfigDraft { .literal(JSON.number(self).text) }
}

extension Array: Drafted where Element: Drafted {
    package var draft: ConfigDraft { .list(map(\.draft)) }
}
