import VitrineConfig
import VitrineJSON
import VitrineSupport

// The panels that draw series along a time axis.
extension Panel {
    func timeSeries() -> DraftKeys {
        let (field, custom) = (defaultOptions, defaults.custom)
        let usual = look(field)
        var axes = Axes(of: self)
        var keys: DraftKeys = ["type": "chart", "style": usual["style"] ?? "line"]
        keys.add(axes.leftKeys)
        var labels = [custom.axisLabel.string]

        let stack = stacking(custom.stacking)
        var stacks = stack.map { [$0] } ?? []
        var entries = overrides { own in
            var keys = look(own).adding(["hide": isHidden(own)])
            if own("custom.stacking").isSet {
                let ownStack = stacking(own("custom.stacking"))
                stacks += ownStack.map { [$0] } ?? []
                keys.add([
                    "stack": ownStack != nil, "pile": ownStack?.group == stacks.first?.group ? nil : ownStack?.group,
                ])
            }
            if let style = own("custom.drawStyle").string, style != custom.drawStyle.string ?? "line",
                keys["pile"] == nil, stack != nil
            {
                // Grafana does not pile bars on lines.
                keys["pile"] = style
            }
            labels.append(own("custom.axisLabel").string)
            reportByValue(of: own)
            return keys.adding(axes.place(own))
        }
        var shared = usual.adding(["hide": isHidden(field), "stack": stack == nil && !stacks.isEmpty ? false : nil])
        shared["style"] = nil
        if !shared.isEmpty { entries.insert((["pattern": Pattern.any] as DraftKeys).adding(shared), at: 0) }
        if Set(stacks.map(\.isPercent)).count > 1 { omit("stacks of both kinds: all are drawn as the first is") }
        custom.axisPlacement.dismiss()

        let isZero = defaults.noValue.number == 0
        if defaults.noValue.number ?? 0 != 0 { omit("gaps that are drawn at \(defaults.noValue.json.wholeText)") }
        keys["stack"] = stacks.first.map { $0.isPercent ? "percent".draft : true.draft }
        // A length in its place joins only the short gaps. Joining none hides no outage.
        keys["gaps"] =
            [isZero ? "zero" : nil, custom.spanNulls.number == nil && custom.spanNulls.isTrue ? "join" : nil]
            .compactMap(\.self).first
        keys["colors"] = colors(field, usualMode: "palette-classic").flatMap { usual["color"] == nil ? $0 : nil }
        keys["guides"] = guides(custom.thresholdsStyle.mode.string ?? "off")
        keys.add(legend(options: part.options.legend))
        return keys.adding([
            "right": Axes.isRightUsed(by: entries) ? axes.rightKeys : nil, "overrides": entries,
            "caption": caption(labels),
            "empty": emptyText,
        ])
    }

    func heatmap() -> DraftKeys {
        let options = part.options
        let isOld = !options.yAxis.isSet && (part.yAxis.isSet || part.dataFormat.isSet)
        let isCalculated = isOld ? part.dataFormat.string != "tsbuckets" : options.calculate.isTrue
        if isCalculated { omit("buckets that are calculated from the series: each series is a row instead") }
        for key in [
            options.calculation, part.yAxis.logBase, part.xBucketSize, part.yBucketSize,
            part.xBucketNumber, part.yBucketNumber,
        ] { key.dismiss() }
        options.rowsFrame.layout.accept("auto", "le", "unknown")
        // It hides the cells that are as good as zero.
        if options.filterValues.json["le"]?.double ?? 1 <= 1e-6 { options.filterValues.le.dismiss() }
        // Its cells are shades of one colour.
        for unused in [defaults.custom.scaleDistribution, defaults.thresholds, defaults.color, options.legend] {
            unused.dismiss()
        }
        let isHistogram = part.targets.items.contains { $0.format.json == "heatmap" }
        let (axis, cells) = (
            isOld ? part.yAxis : options.yAxis, [options.cellValues.unit, defaults.unit].compactMap(\.string).first
        )
        let unit = (isOld ? axis.format : axis.unit).string
        if isHistogram, let cells, !["none", "short"].contains(cells) {
            omit("the unit \(Suggestion.quoted(cells)) of its cells")
        }
        let digits = (axis: decimals(axis.decimals), cells: decimals(options.cellValues.decimals))
        let keys: DraftKeys = ["type": "heatmap", "buckets": isHistogram ? nil : false]
        return keys.adding((isHistogram ? unit : cells).map(Units.keys) ?? [:]).adding(
            ends(options.color.min, options.color.max)
        )
        .adding([
            "decimals": isHistogram ? digits.axis : digits.cells, "caption": caption([axis.axisLabel.string]),
            "empty": emptyText,
        ])
    }

    func timeline() -> DraftKeys {
        part.options.legend.dismiss()
        defaults.custom.axisPlacement.dismiss()
        let keys: DraftKeys = ["type": "timeline"]
        return keys.adding(format(defaultOptions)).adding([
            "colors": colors(defaultOptions), "overrides": overrides { ["hide": isHidden($0)] }, "empty": emptyText,
        ])
    }

    /// An axis' label may say what a sign means, as in "out (-) / in (+)".
    func caption(_ labels: [String?]) -> ConfigDraft? {
        let known = labels.compactMap(\.self).uniqued()
        return known.isEmpty ? nil : scope.prose(known.joined(separator: " · "))
    }

    func legend(isShown: Bool, isTable: Bool, calculations: [String]) -> DraftKeys {
        guard isShown else { return ["legend": "none"] }
        let figures = calculations.compactMap { calculation in
            attempt("the legend") {
                let name = try Reducers.name(of: calculation)
                guard ["count", "increase"].contains(name) else { return name == "final" ? "last" : name }
                throw Refusal("the calculation \(Suggestion.quoted(calculation)) is not supported there")
            }
        }
        return ["legend": isTable && !figures.isEmpty ? "table" : "list", "legend-figures": figures.uniqued()]
    }

    private func legend(options: Part) -> DraftKeys {
        let (mode, isShown) = (
            options.displayMode.string, options.showLegend.bool != false && options.isVisible.bool != false
        )
        return legend(
            isShown: isShown && mode != "hidden", isTable: options.asTable.isTrue || mode == "table",
            calculations: options.calcs.strings)
    }

    private func look(_ field: FieldOptions) -> DraftKeys {
        let isStepped = field("custom.lineInterpolation").string?.hasPrefix("step") == true
        let fill = field("custom.fillOpacity").number
        let drawn = field("custom.drawStyle").choice(["line": "line", "bars": "bar", "points": "points"])
        let usual = defaults.custom.drawStyle.json.string ?? "line"
        let isLine = drawn == "line" || drawn == nil && usual == "line" && (isStepped || fill != nil)
        let color = field("color")
        let (isFixed, fixed) = (["fixed", "shades"].contains(color.mode.string), color.fixedColor.string)
        return [
            "style": !isLine ? drawn : isStepped ? "steps" : fill ?? 0 > 0 ? "area" : "line",
            "color": isFixed ? Colors.color(fixed, ofSeries: true) : nil,
            "below": field("custom.transform").choice(["negative-Y": true]),
            "dashed": field("custom.lineStyle").fill.string.flatMap { $0 == "solid" ? nil : true },
        ]
    }

    /// A chart has one set of colours and lines for its figures, and one way to draw a gap.
    private func reportByValue(of own: FieldOptions) {
        let isByValue = { (color: Part) in
            color.mode.string.map { $0 == "thresholds" || $0.hasPrefix("continuous-") } == true
        }
        if isByValue(own("color")), own("color").json != defaults.color.json {
            omit("the override color: it goes by the figures")
        }
        let areDrawn =
            isByValue(own.over(defaultOptions)("color"))
            || defaults.custom.thresholdsStyle.mode.string ?? "off" != "off"
        if areDrawn, own("thresholds").json != defaults.thresholds.json {
            omit(own("thresholds"), as: "the override thresholds: all series have the panel's")
        }
        own("thresholds").dismiss()
        // Any other text is only for the tooltip.
        if own("noValue").json.string?.plainNumber == nil || own("noValue").json == defaults.noValue.json {
            own("noValue").dismiss()
        }
    }

    private func stacking(_ part: Part) -> (isPercent: Bool, group: String)? {
        // Old panels were converted with `group: false` for a series that stays apart.
        let group = part.group.string ?? "apart"
        return part.mode.choice(["none": nil, "normal": (false, group), "percent": (true, group)]) ?? nil
    }

    private func guides(_ style: String) -> [DraftKeys] {
        let (steps, areShares) = thresholds(defaults.thresholds)
        guard style != "off" else { return [] }
        var (start, size) = (0.0, 1.0)
        if areShares {
            guard let min = defaults.min.number, let max = defaults.max.number else {
                omit("threshold lines at shares of a scale without ends")
                return []
            }
            (start, size) = (min, (max - min) / 100)
        }
        return steps.compactMap { from, color in from.map { ["at": start + $0 * size, "color": color] } }
    }
}
