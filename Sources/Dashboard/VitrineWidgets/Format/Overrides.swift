import VitrineConfig
import VitrineJSON
import VitrineSources

/// The `overrides` key: what differs for the series, or the columns, of some name, pattern or query.
struct Overrides<Look: Sendable>: Sendable {
    /// What becomes of one series or column.
    struct Outcome {
        /// Its title, if it has been given one.
        var name: String
        var isHidden = false
        /// Whether an entry has singled it out by its name.
        var isNamed = false
        /// In the file's order, so a later one wins.
        var looks: [Look] = []
    }

    private struct Entry {
        let name: String?
        let pattern: String?
        let query: String?
        let title: String?
        let isHidden: Bool?
        let look: Look
    }

    private let entries: [Entry]

    var looks: [Look] { entries.map { $0.look } }

    init(_ keys: ConfigKeys, look: @escaping (ConfigKeys) -> Look) {
        let entry = ConfigValue<Entry>.section { keys in
            let entry = Entry(
                name: keys.optional("name", .text.takingVariables(.prose), "The series or column that it is for."),
                pattern: keys.optional("pattern", .pattern, "A regular expression that is found in their names."),
                query: keys.optional("query", .text, "The name of the query that they come from."),
                title: keys.optional(
                    "title", .text.takingVariables(.prose), "Another name, which may have {{labels}}."),
                isHidden: keys.optional("hide", .bool, "Whether they are left out."), look: look(keys))
            if ["name", "pattern", "query"].count(where: keys.has) != 1 {
                keys.reject("give either \"name\" or \"pattern\", or else \"query\"")
            }
            return entry
        }
        entries = keys.optional("overrides", .list(of: entry), "Looks of their own for some series or columns.") ?? []
    }

    /// An entry goes by any of a series' names, also one that an earlier entry has given. Either list may be empty.
    func outcomes(for names: [String], alsoCalled others: [String] = [], labels: [JSON] = []) -> [Outcome] {
        var outcomes = names.map { Outcome(name: $0) }
        for entry in entries {
            let pattern = entry.pattern.flatMap { try? Regex($0) }
            for (index, first) in names.enumerated() {
                let (own, known) = (
                    labels.count == names.count ? labels[index] : [:],
                    Set([first, outcomes[index].name] + others.dropFirst(index).prefix(1))
                )
                let isNamed = entry.name.map(known.contains) == true
                let isFound = pattern.map { pattern in known.contains { $0.contains(pattern) } } == true
                guard isNamed || isFound || entry.query != nil && entry.query == own[JSON.queryLabel]?.string else {
                    continue
                }
                outcomes[index].looks.append(entry.look)
                outcomes[index].isHidden = entry.isHidden ?? outcomes[index].isHidden
                if isNamed { outcomes[index].isNamed = true }
                if let title = entry.title { outcomes[index].name = Legend.fill(title, from: own.object ?? [:]) }
            }
        }
        return outcomes
    }
}
