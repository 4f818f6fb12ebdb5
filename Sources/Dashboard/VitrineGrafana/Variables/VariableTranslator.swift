import VitrineConfig
import VitrineJSON
import VitrineSupport

/// Makes a board's variable of one in `templating.list`.
struct VariableTranslator {
    private static let all = "$__all"
    /// By Grafana's number, less one and halved. The even ones descend.
    private static let orders = ["alphabetical", "numeric", "caseless", "natural"]

    let variable: Part
    let scope: Scope
    let sources: DataSources

    private var query: String {
        (variable.query.query.string ?? variable.query.string ?? variable.definition.string ?? "").stripped
    }
    private var saved: [String] { variable.current.value.strings }

    func keys() throws(Refusal) -> DraftKeys {
        var keys: DraftKeys = ["title": variable.label.string ?? variable.name.string]
        let type = variable.type.string ?? "query"
        switch type {
        case "query": keys.add(try queried())
        case "custom": keys.add(listed(Self.options(in: withConstants(query)) ?? savedOptions))
        case "textbox": keys["options"] = [saved.first ?? query]
        case "constant": return ["constant": withConstants(query.isEmpty ? saved.first ?? "" : query)]
        case "interval": keys.add(try intervals())
        case "datasource": keys.add(dataSource())
        default: throw Refusal("variables of the type \(Suggestion.quoted(type)) are not supported")
        }
        if variable.hide.integer == 2 || variable.hide.json == "hideVariable" { keys["hidden"] = true }
        return keys
    }

    private func withConstants(_ text: String) -> String {
        scope.name(in: text).flatMap { scope.constants[$0] } ?? text
    }

    private var savedOptions: [(title: String?, value: String)] {
        variable.options.items.compactMap { option in option.value.string.map { (option.text.string, $0) } }.filter {
            $0.value != Self.all
        }
    }

    /// `a, b\,c, Title : value`
    private static func options(in list: String) -> [(title: String?, value: String)]? {
        let entries = list.replacing("\\,", with: "\0").split(separator: ",").map {
            $0.replacing("\0", with: ",").stripped
        }
        return entries.isEmpty
            ? nil
            : entries.map { entry in
                guard let colon = entry.ranges(of: " : ").last else { return (nil, entry) }
                return (entry[..<colon.lowerBound].stripped, entry[colon.upperBound...].stripped)
            }
    }

    private func listed(_ options: [(title: String?, value: String)]) -> DraftKeys {
        let drafts = options.map { title, value in
            title == nil || title == value ? value.draft : (["value": value, "title": title] as DraftKeys).draft
        }
        let keys: DraftKeys = ["options": drafts.isEmpty ? ["".draft] : drafts]
        return keys.adding(choosing(saved.filter(options.map(\.value).contains)))
    }

    private func choosing(_ defaults: [String]) -> DraftKeys {
        let (isMultiple, offersAll) = (variable.multi.isTrue, variable.includeAll.isTrue)
        // Grafana puts it into the query as it is, where a string's own escapes apply.
        let pattern = variable.allValue.string?.replacing("\\\\", with: "\\")
        let chosen = saved.contains(Self.all) ? [] : Array(defaults.prefix(isMultiple ? .max : 1))
        return [
            "multiple": isMultiple ? true : nil, "all": offersAll ? true : nil,
            "all-pattern": offersAll ? pattern : nil,
            "default": chosen.only?.draft ?? chosen.draft,
        ]
    }

    private func queried() throws(Refusal) -> DraftKeys {
        var scope = scope
        // Some name themselves. Grafana then fills in their choice, which starts as All.
        if let name = variable.name.string, variable.includeAll.isTrue {
            scope.constants[name] = variable.allValue.string ?? ".*"
        }

        var source = try sources.source(for: sources.choice(in: variable.datasource))
        if let arguments = argument(of: "label_values") {
            let comma = arguments.lastIndex(of: ",")
            source["query"] = try comma.map { comma throws(Refusal) in try scope.query(arguments[..<comma].stripped) }
            source["label"] = try scope.plain((comma.map { arguments[$0...].dropFirst() } ?? arguments[...]).stripped)
        } else if let expression = argument(of: "query_result") {
            source.add(["query": try scope.query(expression), "legend": "__result"])
        } else if let pattern = argument(of: "metrics") {
            source.add(["query": try scope.query("{__name__=~\".*\(pattern).*\"}"), "label": "__name__"])
        } else if variable.regex.isSet, !query.isEmpty, !query.prefix(while: { $0 != "{" }).contains("(") {
            // A bare selector lists its series, for the pattern to pick from.
            source.add(["query": try scope.query("last_over_time(\(query)[$__range])"), "legend": "__result"])
        } else {
            throw Refusal("the query \(Suggestion.quoted(query)) is not label_values, query_result or metrics")
        }
        source["every"] = "1m"
        var keys: DraftKeys = ["source": source]
        if let written = variable.regex.string {
            let pattern = try Pattern(written)
            keys.add(["pattern": try scope.plain(pattern.text), "every-match": pattern.isGlobal ? true : nil])
        }
        let sort = variable.sort.integer ?? 0
        keys["sort"] = (1...8).contains(sort) ? Self.orders[(sort - 1) / 2] : "none"
        keys["descending"] = (1...8).contains(sort) && sort.isMultiple(of: 2) ? true : nil
        return keys.adding(choosing(saved)).adding(["lenient": true])
    }

    private func argument(of function: String) -> String? {
        let rest = query.trimmingPrefix(function).stripped
        return query.hasPrefix(function) && rest.first == "(" && rest.last == ")"
            ? rest.dropFirst().dropLast().stripped : nil
    }

    private func intervals() throws(Refusal) -> DraftKeys {
        let written = (Self.options(in: query) ?? savedOptions).map(\.value).filter {
            !$0.hasPrefix("$__auto") && $0 != "auto"
        }
        let lengths = try written.map { text throws(Refusal) in
            guard let length = Duration(grafana: text) else {
                throw Refusal("\(Suggestion.quoted(text)) is not an interval")
            }
            return length.written
        }
        let chosen = saved.first.flatMap(Duration.init(grafana:))?.written
        var keys: DraftKeys = ["intervals": (variable.auto.isTrue ? ["auto"] : []) + lengths]
        if variable.auto.isTrue {
            keys["auto-steps"] = variable.auto_count.integer ?? 30
            keys["auto-least"] = (variable.auto_min.string.flatMap(Duration.init(grafana:)) ?? .seconds(10)).written
        }
        keys["default"] = chosen.flatMap { lengths.contains($0) ? $0 : nil }
        return keys
    }

    private func dataSource() -> DraftKeys {
        guard sources.options.count > 1, DataSources.speaksPromQL(query) else {
            return ["constant": sources.options.first ?? query]
        }
        return [
            "options": sources.options,
            "default": (saved + variable.current.text.strings).first(where: sources.options.contains),
        ]
    }
}
