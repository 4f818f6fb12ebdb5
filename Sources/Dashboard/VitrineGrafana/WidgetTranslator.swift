import VitrineConfig
import VitrineJSON
import VitrineSupport

/// Gives each panel of one dashboard its id and its place, and a blank where it cannot be shown.
struct WidgetTranslator {
    private static let usualRefresh = Duration.seconds(30)
    private static let quickestRefresh = Duration.seconds(5)

    private let board: String
    private let scope: Scope
    private let sources: DataSources
    private let amendments: [String: ConfigFragment]
    private let refusals: [String: String]
    private let refresh: String
    /// Whether the dashboard has saved ad hoc filters, which Grafana adds to every query.
    private let isFiltered: Bool
    /// By the panel's place in the file.
    private var ids: [String: String] = [:]

    init(
        board: String, scope: Scope, sources: DataSources, dashboard: Part, panels: [Part],
        amendments: [String: ConfigFragment], refusals: [String: String]
    ) {
        (self.board, self.scope, self.sources, self.amendments, self.refusals) = (
            board, scope, sources, amendments, refusals
        )
        refresh =
            max(dashboard.refresh.string.flatMap(Duration.init(grafana:)) ?? Self.usualRefresh, Self.quickestRefresh)
            .written
        isFiltered = dashboard.templating.list.items.contains {
            $0.type.string == "adhoc" && ($0.filters.isSet || $0.baseFilters.isSet)
        }

        // A panel's own id outlasts any edit. Without one, or with another's, its title has to do.
        let own = panels.map { $0.id.integer.flatMap { $0 < 0 ? nil : String($0) } }
        var taken = Set(own.compactMap(\.self))
        for (index, panel) in panels.enumerated() {
            var name = own[index] ?? ""
            if name.isEmpty || own[..<index].contains(name) {
                let words = (panel.title.string ?? "").lowercased().split {
                    !$0.isASCII || !($0.isLetter || $0.isNumber)
                }
                let slug = words.isEmpty ? "panel" : String(words.joined(separator: "-").prefix(14))
                name = (1...).lazy.map { $0 == 1 ? slug : "\(slug)-\($0)" }.first { !taken.contains($0) } ?? slug
                taken.insert(name)
            }
            ids[panel.place] = "\(board).\(name)"
            panel.id.dismiss()
        }
    }

    /// Grafana does not repeat over a variable that is not there.
    func repeated(_ name: String?) -> String? {
        name.flatMap { scope.variables[$0] != nil && scope.variables[$0]?.refusal == nil ? $0 : nil }
    }

    /// Copies that stand side by side share the whole width, unless the dashboard has put something beside them.
    func widenRepeats(in row: inout Row) {
        for (index, slot) in row.slots.enumerated() where copiesPerRow(of: slot.panel) != nil {
            let isAlone = !row.slots.contains { $0.panel !== slot.panel && $0.row == slot.row }
            if isAlone { (row.slots[index].column, row.slots[index].width) = (0, Row.columns) }
        }
    }

    func widget(at slot: Row.Slot, addingTo result: inout ImportedBoard) -> DraftKeys {
        let (part, id) = (slot.panel, ids[slot.panel.place] ?? board)
        let (panel, name) = (Panel(part, scope: scope), "\(board) \(part.place)")
        var keys: DraftKeys = [
            "id": id, "type": "blank", "title": scope.prose(part.title.string ?? ""), "at": [slot.column, slot.row],
            "size": "\(slot.width)x\(slot.height)", "repeat": repeated(part.repeat.string),
            "per-row": copiesPerRow(of: part),
        ]
        let description = part.description.string.map(scope.prose)
        var unsupported: [String]
        do throws(Refusal) {
            if let refusal = refusals[name] { throw Refusal(refusal) }
            keys.add(try panel.widget(from: sources, every: refresh))
            if isFiltered, keys["source"] != nil { panel.omit("the dashboard's ad hoc filters") }
            keys.amendment = amendments[id]
            unsupported = panel.unsupported
        } catch {
            keys["empty"] = "Not shown: \(error)."
            unsupported = [error.description]
            result.blankIDs.append(id)
        }
        if unsupported.count > 10 { unsupported = unsupported.prefix(10) + ["\(unsupported.count - 10) more"] }
        keys.add(["description": description, "unsupported": unsupported])
        keys.part = name
        result.widgetIDs.append(id)
        result.wholeCount += unsupported.isEmpty ? 1 : 0
        result.omissions += unsupported.map { .init(place: part.place, subject: part.title.string, text: $0) }
        return keys
    }

    /// Nil unless its copies stand side by side.
    private func copiesPerRow(of panel: Part) -> Int? {
        let (direction, most) = (
            panel.repeatDirection.string,
            panel.maxPerRow.integer ?? panel.minSpan.integer.map { Row.columns / max($0, 1) }
        )
        for read in [panel.minSpan, panel.repeatIteration] { read.dismiss() }
        return repeated(panel.repeat.string) == nil || direction == "v" ? nil : min(max(most ?? 4, 1), Row.columns)
    }
}
