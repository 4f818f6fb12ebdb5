import VitrineConfig
import VitrineSupport

/// What a status says of one of its `checks`, besides its source.
public struct CheckEntry: Sendable {
    package let name: Located<String>
    var group: String?
    /// The name of another check, without which this one cannot be reached.
    var parent: Located<String>?
    var icon: Icon?
}

extension CheckEntry {
    /// Reads `name`, `group`, `icon` and `depends-on`. `usualName` is that of its source, if that has one.
    public init(_ keys: ConfigKeys, orElse usualName: Located<String>?) {
        let text = ConfigValue<String>.text.takingVariables(.prose)
        let given = keys.required("name", unless: "source", .located(text), "What the check is called.")
        name = keys.has("name") ? given : usualName ?? given
        group = keys.optional("group", text, "The heading that it goes under.")
        icon = keys.optional("icon", .icon, "An icon's name, an emoji, two letters or a file.")
        parent = keys.optional(
            "depends-on", .located(text), "Another of these checks, whose outage explains this one's.")
    }
}

extension [CheckEntry] {
    /// For each, the place of the one that it depends on.
    var parents: [Int?] {
        let places = Dictionary(zip(map(\.name.value), 0...)) { first, _ in first }
        return map { $0.parent.flatMap { places[$0.value] } }
    }

    func checkDependencies(_ keys: ConfigKeys) {
        let (names, parents) = (map(\.name.value), parents)
        for (index, entry) in enumerated() {
            guard let parent = entry.parent else { continue }
            if parents[index] == nil { keys.require(parent, among: names, called: "check") }
            if sequence(first: index, next: { parents[$0] }).dropFirst().prefix(count).contains(index) {
                keys.reject(parent, "depends-on: \(entry.name.quoted) would depend on itself")
            }
        }
    }
}
