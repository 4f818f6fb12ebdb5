import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

/// Turns a dashboard into a board's configuration. It depends on nothing but what it is given.
package struct BoardTranslator {
    private static let mostPanels = 1000
    private static let mostVariables = 100

    private let id: String
    private let servers: Servers
    /// Further keys for some widgets, by their ids.
    package var amendments: [String: ConfigFragment] = [:]
    /// What the configuration has refused of an earlier attempt, by the `part` of its draft.
    package var refusals: [String: String] = [:]
    /// A warning above its widgets.
    package var notice: String?

    package init(id: String, servers: Servers) { (self.id, self.servers) = (id, servers) }

    package func board(of given: Dashboard) throws(Refusal) -> ImportedBoard {
        if let refusal = refusals[id] { throw Refusal(refusal) }
        let (dashboard, sources) = (Part(given.json), DataSources(servers))
        var rows = Row.all(in: dashboard)
        guard rows.map(\.slots.count).reduce(0, +) <= Self.mostPanels,
            dashboard.templating.list.items.count <= Self.mostVariables
        else {
            throw Refusal("it has more than \(Self.mostPanels) panels or \(Self.mostVariables) variables")
        }
        var board = ImportedBoard(keys: [
            "id": id, "title": dashboard.title.string, "columns": Row.columns, "row-height": Row.height,
        ])
        board.keys.part = id
        board.keys["range"] = range(of: dashboard.time, reportingTo: &board)
        let (scope, variables) = variables(of: dashboard, sources: sources, reportingTo: &board)
        board.keys.add(["notice": notice, "variables": variables])
        reportExtras(of: dashboard, to: &board)

        let maker = WidgetTranslator(
            board: id, scope: scope, sources: sources, dashboard: dashboard, panels: rows.flatMap(\.slots).map(\.panel),
            amendments: amendments, refusals: refusals)
        var sections: [DraftKeys] = []
        for index in rows.indices where !rows[index].slots.isEmpty {
            maker.widenRepeats(in: &rows[index])
            rows[index].compact()
            let row = rows[index]
            let widgets = row.slots.map { maker.widget(at: $0, addingTo: &board) }
            guard row.title != nil || board.keys["widgets"] != nil || !sections.isEmpty else {
                board.keys["widgets"] = widgets
                continue
            }
            sections.append([
                "title": row.title.map(scope.prose), "collapsed": row.isCollapsed ? true : nil,
                "repeat": maker.repeated(row.repeatsOver), "widgets": widgets,
            ])
        }
        board.keys["sections"] = sections
        return board
    }

    private func range(of time: Part, reportingTo board: inout ImportedBoard) -> any Drafted {
        let (from, to) = (time.from.string ?? "now-6h", time.to.string ?? "now")
        guard (try? TimeRange(from: from, to: to, in: .utc)) != nil else {
            board.omissions.append(
                .init(place: time.place, subject: nil, text: "the range cannot be read, so it is the last 6 hours"))
            return "6h"
        }
        let length = to == "now" && from.hasPrefix("now-") ? Duration(written: String(from.dropFirst(4))) : nil
        return length?.written.draft ?? (["from": from, "to": to] as DraftKeys).draft
    }

    /// One that cannot be made takes with it those that need it, so this goes on until no more are lost.
    private func variables(of dashboard: Part, sources: DataSources, reportingTo board: inout ImportedBoard) -> (
        Scope, DraftKeys
    ) {
        var scope = Scope()
        for input in dashboard.__inputs.items {
            guard let name = input.name.string else { continue }
            if input.type.string == "constant" {
                scope.constants[name] = input.value.string ?? ""
            } else {
                sources.kinds[name] = input.pluginId.string
            }
        }
        let list = dashboard.templating.list.items.compactMap { item in item.name.string.map { (name: $0, part: item) }
        }
        .filter { $0.part.type.string != "adhoc" }.uniqued(by: \.name)
        for (name, variable) in list {
            let type = variable.type.string ?? "query"
            let canBeList = ["query", "custom"].contains(type)
            scope.variables[name] = Scope.Variable(
                isList: canBeList && (variable.multi.isTrue || variable.includeAll.isTrue),
                isFixed: ["custom", "constant", "textbox"].contains(type), refusal: refusals["\(id) \(variable.place)"])
            if type == "datasource" {
                (sources.kinds[name], sources.saved[name]) = (variable.query.string, variable.current.value.strings)
            }
        }
        var (keys, isSettled) = (DraftKeys(), false)
        while !isSettled {
            (keys, isSettled) = (DraftKeys(), true)
            for (name, variable) in list where scope.variables[name]?.refusal == nil {
                do {
                    guard name.isVariableName else { throw Refusal("its name is not one that a variable can have") }
                    var own = try VariableTranslator(variable: variable, scope: scope, sources: sources).keys()
                    own.part = "\(id) \(variable.place)"
                    keys[name] = own
                } catch {
                    scope.variables[name]?.refusal = "\(error)"
                    isSettled = false
                }
            }
        }
        for (name, variable) in list {
            let text =
                scope.variables[name]?.refusal
                ?? (variable.type.string == "textbox" ? "typing a value: it keeps the one that was saved" : nil)
            if let text { board.omissions.append(.init(place: variable.place, subject: "$\(name)", text: text)) }
        }
        return (scope, keys)
    }

    /// What belongs to no panel.
    private func reportExtras(of dashboard: Part, to board: inout ImportedBoard) {
        let annotations = dashboard.annotations.list.items.filter { $0.enable.isTrue && !$0.builtIn.isSet }
        let filters = dashboard.templating.list.items.filter { $0.type.string == "adhoc" }
        let zone = dashboard.timezone.string.flatMap { ["browser", "default"].contains($0) ? nil : $0 }
        board.omissions +=
            annotations.map { .init(place: $0.place, subject: $0.name.string, text: "annotations") }
            + filters.map { .init(place: $0.place, subject: $0.name.string, text: "ad hoc filters") }
        if let zone {
            board.omissions.append(
                .init(
                    place: "timezone", subject: nil,
                    text: "the zone \(Suggestion.quoted(zone)): times are in the wall's"))
        }
        if let delay = dashboard.timepicker.nowDelay.string {
            board.omissions.append(
                .init(
                    place: "timepicker.nowDelay", subject: nil,
                    text: "the delay \(Suggestion.quoted(delay)): ranges end now"))
        }
    }
}
