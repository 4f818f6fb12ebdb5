import VitrineConfig
import VitrineFormats
import VitrineSources
import VitrineSupport
import VitrineWidgets

// What can be checked only with the whole board, or the whole file, at hand.
extension BoardDefinition {
    var variableNames: Set<String> { Set(variables.map(\.name)) }
    var standIns: VariableValues {
        Dictionary(variables.map { ($0.name, $0.value.value.standIn) }) { first, _ in first }
    }

    /// The variables that a part of the file uses, in its own keys or in the named sources that it refers to.
    func variables(among names: Set<String>, orIn references: [SourceReference], of sources: NamedSources)
        -> Set<String>
    {
        sources.templates(of: references).reduce(names) { $0.union($1.names) }.intersection(variableNames)
    }

    /// For each variable, those that its options depend on directly.
    func dependencies(with sources: NamedSources) -> [String: Set<String>] {
        let pairs = variables.map { entry in
            let references = entry.value.value.source.map { [$0] } ?? []
            return (entry.name, variables(among: entry.value.names, orIn: references, of: sources))
        }
        return Dictionary(pairs) { first, _ in first }
    }

    func check(_ keys: ConfigKeys, sources: NamedSources, boards: [BoardDefinition]) {
        let standIns = standIns
        for variable in variables {
            variable.value.check(with: standIns, isStrict: true)
            check(variable.value.value.source.map { [$0] } ?? [], of: variable.key, using: variable.value.names)
        }
        for title in [fullTitle] + sections.map(\.title) { title?.check(with: standIns) }
        for link in links { link.check(with: standIns) }
        for entry in entries {
            let widget = entry.value.definition
            entry.check(with: standIns)
            check(widget.sources, of: widget.id, using: entry.names(outside: WidgetDefinition.keysForPeople))
            checkRangeAndLink(of: widget, keys, boards: boards)
        }
        for case let name? in sections.map(\.repeatsOver) + entries.map(\.value.repeatsOver) {
            keys.require(name, among: variables.map(\.name), called: "variable")
        }
        checkRange(keys)
        checkForCycles(in: dependencies(with: sources), keys)
        for section in sections { checkLayout(of: section.widgets.map(\.value), keys) }

        func check(_ references: [SourceReference], of owner: Located<String>, using names: Set<String>) {
            for template in sources.templates(of: references) {
                template.check(with: standIns)
                if range == nil { template.value.requireNoRange(keys) }
            }
            for source in references.compactMap({ try? sources.definition(of: $0, with: [:]) }) {
                if range == nil { source.requireNoRange(keys) }
                guard source.node != nil, !variables(among: names, orIn: references, of: sources).isEmpty else {
                    continue
                }
                keys.reject(owner, "\(owner.quoted) uses variables, which a source that is pinned to a node cannot")
            }
        }
    }

    /// Why no options that its sources could give would make the board meet that choice, if that is so.
    func fault(in choice: BoardChoice) -> String? {
        for (name, values) in choice.values.sorted(by: { $0.key < $1.key }) {
            guard let variable = variables.first(where: { $0.name == name })?.value.value else {
                let advice = Suggestion.advice(for: name, among: variables.map(\.name), called: "variables")
                return "unknown variable \(Suggestion.quoted(name)); \(advice)"
            }
            guard let options = variable.fixedOptions else { continue }
            let meant = values.map { variable.meaning(of: $0, among: options) }
            if let stray = meant.first(where: { !variable.offers($0, among: options) }) {
                return "\(Suggestion.quoted(stray)) is not on offer for \(name)"
            }
        }
        do {
            _ = try TimeRange(from: choice.from ?? "now", to: choice.to ?? "now", in: .utc)
            return nil
        } catch {
            return "\(error)"
        }
    }

    private func checkRange(_ keys: ConfigKeys) {
        guard let located = range, case let range = located.value(.utc) else { return }
        // The start and the end of a year in the far future. What is wrong at both is wrong for good.
        let moments = [221_845_392_000_001, 221_876_927_999_000]
        if moments.allSatisfy({ (try? range.checkOrder(at: $0)) == nil }) {
            keys.reject(located, "range: it ends before it starts")
        } else if moments.allSatisfy({ range.pinned(at: $0).isPast }) {
            for widget in widgets where widget.alerts != nil && widget.ownRange == nil {
                keys.reject(
                    widget.id,
                    "\(widget.id.quoted) cannot notify or take over for a range that is past; give it \"range: none\"")
            }
        }
    }

    private func checkRangeAndLink(of widget: WidgetDefinition, _ keys: ConfigKeys, boards: [BoardDefinition]) {
        if range == nil, let own = widget.ownRange, let fault = widget.widget.faultOfOwnRange {
            keys.reject(own, "range: \(fault)")
        }
        if let shift = widget.shift, range == nil { keys.reject(shift, "shift: it needs a \"range\" on the board") }
        guard let link = widget.link else { return }
        keys.require(link.board, among: boards.map(\.id.value), called: "board")
        guard let target = boards.first(where: { $0.id == link.board }) else { return }
        for field in link.fields { keys.require(field.key, among: target.variables.map(\.name), called: "variable") }
    }

    private func checkForCycles(in dependencies: [String: Set<String>], _ keys: ConfigKeys) {
        var visited: Set<String> = []
        func visit(_ name: String, from path: [String]) {
            if let start = path.firstIndex(of: name), let variable = variables.first(where: { $0.name == name }) {
                let cycle = (path[start...] + [name]).joined(separator: " -> ")
                return keys.reject(variable.key, "the variables depend on each other in a cycle: \(cycle)")
            }
            guard visited.insert(name).inserted else { return }
            for next in dependencies[name, default: []].sorted() { visit(next, from: path + [name]) }
        }
        for variable in variables { visit(variable.name, from: []) }
    }

    private func checkLayout(of widgets: [WidgetEntry], _ keys: ConfigKeys) {
        let largest = grid.largestSize
        var placed: [(id: Located<String>, area: GridArea)] = []
        for widget in widgets {
            if let size = widget.definition.givenSize,
                size.value.columns > largest.columns || size.value.rows > largest.rows
            {
                let hint = grid == .usual ? "; for a finer grid, give the board \"columns\" or \"row-height\"" : ""
                let expected = "expected columns by rows, from 1x1 to \(largest.columns)x\(largest.rows)"
                keys.reject(size, "size: \(size.quoted) is not valid: \(expected)\(hint)")
                continue
            }
            guard let position = widget.position, let area = widget.area(on: grid) else { continue }
            let id = widget.definition.id
            if area.columns.upperBound > grid.columns {
                keys.reject(
                    position,
                    "at: \(id.quoted) would take columns \(area.column) to \(area.columns.upperBound - 1), "
                        + "and the board's last is \(grid.columns - 1)")
            } else if let other = placed.first(where: { $0.area.overlaps(area) })?.id {
                keys.reject(position, "at: \(id.quoted) overlaps \(other.quoted), at line \(other.position?.line ?? 0)")
            }
            placed.append((id, area))
        }
    }
}

extension WidgetDefinition {
    /// A variable in these changes what a widget is called, and not what it shows.
    static let keysForPeople = ["title", "caption", "description", "repeat"]
}

extension SourceDefinition {
    func requireNoRange(_ keys: ConfigKeys) {
        guard let key = keyThatNeedsRange else { return }
        keys.reject(key, "\(key.value): it needs a \"range\" beside it, or on the board")
    }
}
