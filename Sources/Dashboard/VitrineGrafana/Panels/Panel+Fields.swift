import VitrineConfig
import VitrineJSON
import VitrineSupport

// The options that all of Grafana's present panels share.
extension Panel {
    var defaultOptions: FieldOptions { FieldOptions(defaults: defaults) }

    /// `unit`, `decimals` and `mappings`.
    func format(_ field: FieldOptions, isColored: Bool = true) -> DraftKeys {
        unitAndDecimals(field).adding(["mappings": mappings(field("mappings"), isColored: isColored)])
    }

    /// The same with `noValue` among the mappings. An override's mappings replace all others, so either brings both.
    func formatWithBlanks(_ field: FieldOptions, or fallback: FieldOptions?, isColored: Bool = true) -> DraftKeys {
        let keys = unitAndDecimals(field)
        guard field("noValue").isSet || field("mappings").isSet else { return keys }
        let whole = field.over(fallback)
        let (given, blank) = (mappings(whole("mappings"), isColored: isColored), whole("noValue").string)
        return keys.adding(["mappings": given.adding(["missing": given["missing"] ?? blank])])
    }

    func decimals(_ part: Part) -> Int? { part.integer.flatMap { $0 < 0 ? nil : min($0, 10) } }

    /// Both, unless they make no scale.
    func ends(_ min: Part, _ max: Part) -> DraftKeys {
        for end in [min, max] { end.accept("auto") }
        guard let low = min.number, let high = max.number, low >= high else {
            return ["min": min.number, "max": max.number]
        }
        return ["min": low]
    }

    /// The same for an axis. A logarithmic one has no end at or below zero.
    func axis(from min: Part, to max: Part, isLog: Bool) -> DraftKeys {
        var keys = ends(min, max)
        guard isLog else { return keys }
        for (key, end) in [("min", min), ("max", max)] where end.number ?? 1 <= 0 { keys[key] = nil }
        return keys.adding(["scale": "log"])
    }

    /// What it says without data.
    var emptyText: String? {
        let special = defaults.mappings.items.first {
            ["null", "null+nan"].contains($0.json["options"]?["match"] ?? .null)
        }
        return [special?.options.result.text, defaults.noValue].compactMap { $0?.string }.first
    }

    /// The `colors` that its thresholds or its scheme come to. An override has only what it changes of `fallback`.
    func colors(_ field: FieldOptions, or fallback: FieldOptions? = nil, usualMode: String = "thresholds") -> DraftKeys?
    {
        if fallback != nil, !["color", "thresholds", "min", "max"].contains(where: { field($0).isSet }) { return nil }
        let option = field.over(fallback)
        let (mode, fixed) = (option("color").mode.string ?? usualMode, option("color").fixedColor.string)
        var (steps, areShares) = thresholds(option("thresholds"))
        if mode.hasPrefix("continuous-") {
            guard let scheme = Colors.scheme(mode) else {
                omit("the color scheme \(Suggestion.quoted(mode))")
                return nil
            }
            // Each colour takes the stretch that is nearer to it than to its neighbours.
            steps = scheme.indices.map {
                ($0 == 0 ? nil : (Double($0) - 0.5) * 100 / Double(scheme.count - 1), scheme[$0])
            }
            areShares = true
        } else if mode != "thresholds" {
            return ["fixed", "shades"].contains(mode) ? ["base": Colors.color(fixed)] : nil
        }
        let keys = Self.colors(steps, areShares: areShares)
        guard areShares, steps.count > 1 else { return keys }
        omit(defaults.fieldMinMax, as: "a scale for each field: the colors go by all of them")
        return keys.adding(ends(option("min"), option("max")))
    }

    /// The first is the base, whatever its figure.
    func thresholds(_ part: Part) -> (steps: [(from: Double?, color: String)], areShares: Bool) {
        let steps = part.steps.items.enumerated().map { index, step in
            step.index.dismiss()
            let from = step.value.number
            step.value.accept("-Infinity")
            return (index == 0 ? nil : from, Colors.color(step.color.string) ?? "text")
        }
        return (steps, part.mode.choice(["absolute": false, "percentage": true]) ?? false)
    }

    static func colors(_ steps: [(from: Double?, color: String)], areShares: Bool = false) -> DraftKeys {
        var from = DraftKeys()
        for case (let start?, let color) in steps { from[JSON.number(start).text + (areShares ? "%" : "")] = color }
        return ["base": steps.last { $0.from == nil }?.color, "from": from]
    }

    /// Each with its matcher and the keys that `look` makes of its options. `displayName` is read for all.
    func overrides(look: (FieldOptions) -> DraftKeys) -> [DraftKeys] {
        let renaming: [DraftKeys] = title(defaults.displayName).map { [["pattern": Pattern.any, "title": $0]] } ?? []
        return renaming
            + part.fieldConfig.overrides.items.compactMap { override in
                let field = FieldOptions(override: override)
                let keys = look(field).adding(["title": title(field("displayName"))])
                for property in override.properties.items {
                    let (id, value) = (property.id.string ?? "", property.value)
                    let path = "fieldConfig.defaults.\(id)"
                    if value !== field(id) { value.dismiss() }
                    omitUnread(in: value, of: "the override \(id.cut(to: 40))") {
                        HarmlessKeys.contains($0.isEmpty ? path : "\(path).\($0)")
                    }
                }
                defer { override.matcher.dismiss() }
                return keys.isEmpty
                    ? nil
                    : attempt("an override") {
                        try matcher(override.matcher, isForFormat: keys["hide"] == nil && keys["title"] == nil)?.adding(
                            keys)
                    }
            }
    }

    /// True if it is hidden from the drawing, and not just from the legend.
    func isHidden(_ field: FieldOptions) -> Bool? {
        let places = field("custom.hideFrom")
        return [places.viz, places.graph, field("custom.hideFrom.viz"), field("custom.hidden")].map(\.isTrue).contains(
            true) ? true : nil
    }

    private func unitAndDecimals(_ field: FieldOptions) -> DraftKeys {
        (field("unit").string.map(Units.keys) ?? [:]).adding(["decimals": decimals(field("decimals"))])
    }

    private func title(_ displayName: Part) -> ConfigDraft? {
        guard let written = displayName.string,
            !["${__series.name}", "${__field.name}", "${__field.displayName}"].contains(written)
        else { return nil }
        let title = scope.prose(written)
        guard case .template(let text) = title, text.contains("$${__") || text.contains("$$__") else { return title }
        omit("the display name \(Suggestion.quoted(written))")
        return nil
    }

    /// Nil for one that matches nothing. A format is only for columns of figures in any case.
    private func matcher(_ matcher: Part, isForFormat: Bool) throws(Refusal) -> DraftKeys? {
        let options = matcher.options
        switch matcher.id.string ?? "" {
        case "byName": return options.string.map { ["name": scope.prose($0)] }
        case "byRegexp": return try options.string.map(Pattern.init).map { ["pattern": $0.text] }
        case "byFrameRefID":
            guard queryCount == 1 else { return options.string.map { ["query": $0] } }
            return part.targets.items.contains { !$0.hide.isTrue && $0.refId.json == options.json }
                ? ["pattern": Pattern.any] : nil
        case "byNames":
            let names = Pattern.matching(options.names.strings)
            return ["pattern": options.mode.string == "exclude" ? "^(?!\(names.dropFirst()))" : names]
        case "byType" where options.json == "time": return ["pattern": #"^Time( \d+)?$"#]
        case "byType" where options.json == "number" && (isForFormat || !hasTables): return ["pattern": Pattern.any]
        case let id: throw Refusal("the matcher \(Suggestion.quoted(id)) is not supported")
        }
    }

    private func mappings(_ list: Part, isColored: Bool) -> DraftKeys {
        var mappings = Mappings(isColored: isColored)
        for mapping in list.items.prefix(Part.mostMembers) {
            let options = mapping.options
            for order in [options.result.index, mapping.id] { order.dismiss() }
            switch mapping.type.string {
            case "value":
                for (value, result) in options.members {
                    result.index.dismiss()
                    mappings.add(value, result)
                }
            case "range": mappings.add(from: options.from, to: options.to, options.result)
            case "special":
                let match = options.match.choice([
                    "null": "null", "nan": "null", "null+nan": "null", "empty": "null", "true": "true",
                    "false": "false",
                ])
                if let match { mappings.add(match, options.result) } else if !options.match.isSet { mapping.dismiss() }
            case "1":
                mappings.add(mapping.value.string ?? "", mapping)
                mapping.dismiss()
            case "2":
                mappings.add(from: mapping.from, to: mapping.to, mapping)
                mapping.dismiss()
            case let type: omit(mapping, as: "a mapping of the type \(Suggestion.quoted(type ?? ""))")
            }
        }
        return mappings.keys
    }
}
