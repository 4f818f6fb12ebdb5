import VitrineConfig
import VitrineJSON
import VitrineSupport

// `graph`, from before Grafana 7.
extension Panel {
    func graph() -> DraftKeys {
        let axes = part.yaxes.items
        let isStacked = part.stack.isTrue
        var keys: DraftKeys = ["type": "chart", "style": style(of: part, or: nil) ?? "line"]
        keys.add(axis(axes.first, format: part.y_formats.items.first))
        for unused in [defaults.thresholds, defaults.color] { unused.dismiss() }
        keys.add(["decimals": decimals(part.decimals)])
        var entries: [DraftKeys] = part.aliasColors.members.compactMap { name, color in
            Colors.color(color.string, ofSeries: true).map { ["name": scope.prose(name), "color": $0] }
        }
        let overrides = part.seriesOverrides.items
        let hasStack = isStacked || overrides.contains(where: \.stack.isSet)
        let shared: DraftKeys = [
            "stack": hasStack && !isStacked ? false : nil, "dashed": part.dashes.isTrue ? true : nil,
        ]
        if !shared.isEmpty { entries.insert((["pattern": Pattern.any] as DraftKeys).adding(shared), at: 0) }
        entries += overrides.compactMap(seriesOverride)
        let usesRight = Axes.isRightUsed(by: entries)
        let right = axis(axes.dropFirst().first, format: part.y_formats.items.dropFirst().first)

        let isPercent = part.percentage.isTrue
        keys["stack"] = !hasStack ? nil : isPercent ? "percent".draft : true.draft
        keys["gaps"] = part.nullPointMode.choice(["null": nil, "connected": "join", "null as zero": "zero"]) ?? nil
        keys["guides"] =
            part.thresholds.items.compactMap { threshold in
                defer { threshold.dismiss() }
                let color =
                    threshold.colorMode.choice(["critical": "red", "warning": "orange", "ok": "green"])
                    ?? Colors.color(threshold.lineColor.string)
                return threshold.value.number.map { ["at": $0, "color": color] as DraftKeys }
            }
            + [(part.grid.threshold1, "orange"), (part.grid.threshold2, "red")].compactMap { at, color in
                at.number.map { ["at": $0, "color": color] as DraftKeys }
            }
        let given = part.legend
        let figures = ["min", "max", "avg", "current", "total"].filter { given[$0].isTrue }
        keys.add(
            legend(
                isShown: given.show.bool != false, isTable: given.alignAsTable.isTrue,
                calculations: given.values.isTrue ? figures : []))
        for unused in [given.alignAsTable, given.values] { unused.dismiss() }
        part.xaxis.mode.accept("time")
        if part.xaxis.mode.json == "time" { part.xaxis.dismiss() }
        omit(part.timeRegions, as: "its time regions")
        let labels = axes.enumerated().map { index, axis in
            axis.label.string.flatMap { index == 0 || usesRight ? $0 : nil }
        }
        defaults.custom.dismiss()
        return keys.adding(["right": usesRight ? right : nil, "overrides": entries, "caption": caption(labels)])
    }

    private func seriesOverride(_ override: Part) -> DraftKeys? {
        let keys: DraftKeys = [
            "color": Colors.color(override.color.string, ofSeries: true), "style": style(of: override, or: part),
            "axis": override.yaxis.integer.map { $0 == 2 ? "right" : "left" },
            "below": override.transform.choice(["negative-Y": true]), "dashed": override.dashes.bool,
            "stack": override.stack.bool ?? override.stack.string.map { _ in true }, "pile": override.stack.string,
            "hide": override.hiddenSeries.isTrue ? true : nil,
        ]
        guard let alias = override.alias.string, !keys.isEmpty else { return nil }
        return attempt("an override") {
            (alias.first == "/" ? ["pattern": try Pattern(alias).text] as DraftKeys : ["name": scope.prose(alias)])
                .adding(keys)
        }
    }

    /// Nil for an override that changes nothing of it.
    private func style(of own: Part, or usual: Part?) -> String? {
        guard
            usual == nil
                || ["bars", "lines", "points", "steppedLine", "fill"].contains(where: { !own[$0].json.isNull })
        else { return nil }
        let flags = ["bars", "lines", "points", "steppedLine"].map { own[$0].bool ?? usual?[$0].bool }
        let fill = own.fill.number ?? usual?.fill.number ?? 1
        if flags[0] == true { return "bar" }
        if flags[1] == false, flags[2] == true { return "points" }
        return flags[3] == true ? "steps" : fill > 0 ? "area" : "line"
    }

    private func axis(_ axis: Part?, format: Part?) -> DraftKeys {
        let keys = Units.keys(for: [axis?.format, format, defaults.unit].compactMap { $0?.string }.first ?? "short")
        guard let axis else { return keys }
        let scale = self.axis(from: axis.min, to: axis.max, isLog: axis.logBase.number ?? 1 > 1)
        return keys.adding(scale).adding(["decimals": decimals(axis.decimals)])
    }
}
