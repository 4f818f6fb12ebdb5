import VitrineConfig
import VitrineFormats

/// What can be chosen on one board: its variables, how they depend on each other, and its range.
struct BoardVariables {
    let boardID: String
    /// Each comes after those that it depends on.
    let inOrder: [ConfigEntry<Templated<VariableDefinition>>]
    /// In the file's order.
    let names: [String]
    let dependencies: [String: Set<String>]
    let defaultRange: TimeRange?
    let sources: NamedSources
    let zone: Zone

    init(of board: BoardDefinition, sources: NamedSources, zone: Zone) {
        (boardID, names, defaultRange) = (board.id.value, board.variables.map(\.name), board.range?.value(zone))
        (self.sources, self.zone) = (sources, zone)
        let dependencies = board.dependencies(with: sources)
        self.dependencies = dependencies
        // A variable needs more than any of those that it depends on.
        let needs = board.variables.map { Self.closure(of: [$0.name], in: dependencies).count }
        inOrder = zip(board.variables, needs).sorted { $0.1 < $1.1 }.map(\.0)
    }

    /// Those variables, and all that they depend on.
    func closure(of names: Set<String>) -> Set<String> { Self.closure(of: names, in: dependencies) }

    private static func closure(of names: Set<String>, in dependencies: [String: Set<String>]) -> Set<String> {
        let more = names.union(names.flatMap { dependencies[$0] ?? [] })
        return more.count == names.count ? names : closure(of: more, in: dependencies)
    }
}
