import VitrineConfig
import VitrineJSON
import VitrineSupport

// The panels that show one figure for each series.
extension Panel {
    private static let mostFigures = 100

    func stat() throws(Refusal) -> DraftKeys {
        let options = part.options
        let mode = options.colorMode.string ?? "value"
        var keys = try figures("number", isColored: mode != "none")
        let text = options.textMode.choice([
            "auto": "auto", "value": "auto", "none": "auto", "value_and_name": "both", "name": "name",
        ])
        if keys["each"] != nil {
            keys.add(["each": text == "both" ? true : nil, "show": text == "name" ? "name" : nil])
        }
        keys["paint"] = mode.hasPrefix("background") ? "background" : nil
        keys["sparkline"] = options.graphMode.string == "none" && !isInstant ? false : nil
        omit(options.showPercentChange, as: "the change in percent")
        return keys
    }

    func gauge() throws(Refusal) -> DraftKeys {
        try figures("gauge").adding(scale(defaults.min, defaults.max, unit: defaults.unit.string))
    }

    func barGauge() throws(Refusal) -> DraftKeys { try figures("bars").adding(ends(defaults.min, defaults.max)) }

    func pie() throws(Refusal) -> DraftKeys {
        let style = part.options.pieType.choice(["pie": "pie", "donut": "ring"])
        return try figures("pie").adding(["style": style == "ring" ? style : nil])
    }

    /// A dial's.
    func scale(_ min: Part, _ max: Part, unit: String?) -> DraftKeys {
        let keys = ends(min, max)
        return keys["max"] != nil || unit?.hasPrefix("percent") == true && min.number ?? 0 <= 0
            ? keys : keys.adding(["fit": true])
    }

    /// The keys that make one figure of each series, or of each column of a table. Without a `calculation`, each row
    /// has its own. `column` is a pattern for the only fields that are wanted.
    func reducing(by calculation: String?, of column: String?, asksForEach: Bool) throws(Refusal) -> DraftKeys {
        let reducer = try calculation.map(Reducers.name)
        // Colours are no levels, so a red one would not be among the first few.
        let each: DraftKeys = ["each": asksForEach ? "auto" : nil, "limit": Self.mostFigures]
        guard hasTables || hasRows else {
            if let column { steps.append(["type": "keep", "pattern": "\(column)|^Time$"]) }
            if reducer == nil, !isInstant { omit("a figure for every point: only the last is shown") }
            guard isInstant else { return each.adding(["reduce": reducer ?? "last"]) }
            if let reducer, !Reducers.keepsLoneFigure(reducer) { steps.append(["type": "group", "reduce": reducer]) }
            return each
        }
        if let reducer {
            if let column { steps.append(["type": "keep", "pattern": column]) }
            steps.append(["type": "group", "reduce": reducer, "text": column == nil ? nil : true])
        } else if let column {
            steps.append(["type": "keep", "pattern": "\(column)|^(?!Value)"])
        }
        // Any column but a query's own may be a label, such as a version, which only a lone figure can show.
        return column?.contains("Value") == false && reducer != nil && asksForEach ? [:] : each
    }

    private func figures(_ type: String, isColored: Bool = true) throws(Refusal) -> DraftKeys {
        let options = part.options.reduceOptions.isSet ? part.options.reduceOptions : part.options.fieldOptions
        let (calculations, areRows) = (options.calcs.strings, options.values.isTrue)
        if calculations.count > 1, !areRows { omit("all calculations but the first") }
        let column = try options.fields.string.map { text throws(Refusal) in
            text.first == "/" ? try Pattern(text).text : Pattern.matching([text])
        }
        let isPie = type == "pie"
        var keys: DraftKeys = ["type": type]
        keys.add(
            try reducing(
                by: areRows ? nil : calculations.first ?? "lastNotNull", of: column == Pattern.any ? nil : column,
                asksForEach: ["number", "gauge"].contains(type)))
        if let limit = options.limit.integer, areRows { keys["limit"] = min(max(limit, 1), Self.mostFigures) }
        if isPie { keys["limit"] = nil }
        keys.add(formatWithBlanks(defaultOptions, or: nil, isColored: isColored))
        let colored = colors(defaultOptions, usualMode: isPie ? "palette-classic" : "thresholds")
        keys["colors"] = isColored ? colored : nil
        let entries = overrides { own in
            let colored = colors(own, or: defaultOptions, usualMode: isPie ? "palette-classic" : "thresholds")
            let scale = ends(own("min"), own("max"))
            return formatWithBlanks(own, or: defaultOptions, isColored: isColored).adding([
                "colors": isColored ? colored : nil, "hide": isHidden(own),
            ]).adding(isPie || type == "number" ? [:] : scale)
        }
        // A lone text has no series to override, and these have no axis or legend.
        for unused in [defaults.min, defaults.max, defaults.custom, defaults.fieldMinMax, part.options.legend]
            + (type == "number" ? [] : [part.options.graphMode, part.options.colorMode, part.options.textMode])
        {
            unused.dismiss()
        }
        let readsSeries = keys["each"] != nil || !["number", "gauge"].contains(type)
        if !readsSeries, !entries.isEmpty { omit("the overrides of a column of text") }
        return keys.adding(["overrides": readsSeries ? entries : nil, "empty": emptyText])
    }
}
