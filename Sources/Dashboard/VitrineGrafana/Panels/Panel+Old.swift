import VitrineConfig
import VitrineJSON
import VitrineSupport

// The panels from before Grafana 7, which have keys of their own for everything.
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
        let usesRight = entries.contains { if case .template("right")? = $0["axis"]?.draft { true } else { false } }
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

    func singleStat() throws(Refusal) -> DraftKeys {
        let (isGauge, valueName) = (part.gauge.show.isTrue, part.valueName.string ?? "avg")
        let column = part.tableColumn.string.flatMap { hasTables ? Pattern.matching([$0]) : nil }
        var keys: DraftKeys = ["type": isGauge ? "gauge" : "number"]
        // Of a table it shows the first row.
        keys.add(
            try reducing(
                by: hasTables ? "first" : valueName == "name" ? "last" : valueName, of: column, asksForEach: true))
        keys["show"] = valueName == "name" && !hasTables ? "name" : nil
        keys.add(part.format.string.map(Units.keys) ?? [:])
        keys["decimals"] = decimals(part.decimals)
        for (key, text) in [("prefix", part.prefix.string), ("suffix", part.postfix.string)] where text != nil {
            keys[key] = key == "suffix" ? (keys.text(of: key) ?? "") + " " + (text?.stripped ?? "") : text
        }
        let mappings = oldMappings(of: part)
        let colors = oldColors(
            thresholds: (part.thresholds.string ?? "").split(separator: ",").compactMap { $0.stripped.plainNumber },
            part.colors)
        let (isTinted, isColored) = (part.colorBackground.isTrue, part.colorValue.isTrue)
        keys.add([
            "mappings": mappings.keys, "colors": isGauge || isTinted || isColored ? colors : nil,
            "tint": isTinted ? true : nil,
        ])
        let scale = scale(part.gauge.minValue, part.gauge.maxValue, unit: part.format.string)
        let hasSparkline = part.sparkline.show.isTrue
        keys.add(isGauge ? scale : ["sparkline": hasSparkline || isInstant ? nil : false])
        part.nullPointMode.accept("connected", "null")
        defaults.custom.dismiss()
        return keys.adding(["empty": [mappings.emptyText, part.nullText.string].compactMap(\.self).first])
    }

    func oldTable() throws(Refusal) -> DraftKeys {
        switch part.transform.string ?? "table" {
        case "table": steps.append(["type": "merge"])
        case "timeseries_to_columns": steps.append(["type": "join"])
        case "timeseries_to_rows": steps.append(["type": "stack"])
        case "timeseries_aggregations":
            var columns = DraftKeys()
            for column in part.columns.items {
                let calculation = column.value.string ?? ""
                columns[column.text.string ?? calculation] = try Reducers.name(of: calculation)
            }
            steps += [
                ["type": "reduce", "columns": columns],
                ["type": "rename", "columns": ["Field": "Metric"] as DraftKeys],
            ]
        case let other: throw Refusal("a table of \(Suggestion.quoted(other)) is not supported")
        }
        part.columns.dismiss()
        let isDescending = part.sort.desc.isTrue
        if let place = part.sort.col.integer, place >= 0 {
            steps.append(["type": "sort", "place": place, "descending": isDescending ? true : nil])
        }
        defaults.custom.dismiss()
        // The first style that matches counts, whereas the last override does.
        let entries = part.styles.items.compactMap(columnStyle).reversed()
        return [
            "type": "table", "page-size": part.pageSize.integer.map { min(max($0, 1), 200) },
            "overrides": Array(entries),
        ]
    }

    private func columnStyle(_ style: Part) -> DraftKeys? {
        let type =
            style.type.choice(["number": "number", "string": "string", "date": "date", "hidden": "hidden"]) ?? "number"
        let (unit, mode, mappings) = (style.unit.string, style.colorMode.string, oldMappings(of: style))
        let colors = oldColors(thresholds: style.thresholds.items.compactMap(\.number), style.colors)
        let (alias, decimals) = (style.alias.string, decimals(style.decimals))
        style.thresholds.dismiss()
        guard let written = style.pattern.string, let pattern = attempt("a column's style", { try Pattern(written) })
        else { return nil }
        let isName = !written.contains(where: #"\/^$*+?()[]{}|"#.contains)
        var keys: DraftKeys = isName ? ["name": written] : ["pattern": pattern.text]
        keys["hide"] =
            type == "hidden"
            ? true
            : part.styles.items.contains { $0.type.json == "hidden" && $0.pattern.json.string?.first == "/" }
                ? false : nil
        guard type != "hidden" else { return keys }
        if alias?.contains("$1") == true {
            omit("the heading \(Suggestion.quoted(alias ?? ""))")
        } else {
            keys["title"] = alias.map(scope.prose)
        }
        if type == "number" { keys.add(Units.keys(for: unit ?? "none").adding(["decimals": decimals])) }
        if type == "date", written != "Time" { keys["unit"] = "dateTimeAsIso" }
        return keys.adding([
            "mappings": type == "string" ? mappings.keys : nil, "colors": mode == nil ? nil : colors,
            "tint": mode == nil || mode == "value" ? nil : true,
        ])
    }

    private func oldMappings(of owner: Part) -> Mappings {
        var mappings = Mappings()
        let areRanges = owner.mappingType.integer == 2
        for map in owner.valueMaps.items where !areRanges {
            map.op.accept("=")
            mappings.add(map.value.string ?? "", map)
        }
        for map in owner.rangeMaps.items where areRanges { mappings.add(from: map.from, to: map.to, map) }
        (areRanges ? owner.valueMaps : owner.rangeMaps).dismiss()
        return mappings
    }

    /// Nil without thresholds, when nothing is coloured.
    private func oldColors(thresholds: [Double], _ colors: Part) -> DraftKeys? {
        let steps = zip([nil] + thresholds, colors.strings).map { (from: $0, color: Colors.color($1) ?? "text") }
        // The last that a figure reaches counts, also where they are out of order.
        let counting = steps.indices.filter { index in
            steps[(index + 1)...].allSatisfy { $0.from ?? 0 > steps[index].from ?? -.infinity }
        }
        return thresholds.isEmpty ? nil : Self.colors(counting.map { steps[$0] })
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
        var keys = Units.keys(for: [axis?.format, format, defaults.unit].compactMap { $0?.string }.first ?? "short")
        guard let axis else { return keys }
        keys.add(ends(axis.min, axis.max).adding(["decimals": decimals(axis.decimals)]))
        guard axis.logBase.number ?? 1 > 1 else { return keys }
        for end in ["min", "max"] where axis[end].number ?? 1 <= 0 { keys[end] = nil }
        return keys.adding(["scale": "log"])
    }
}

extension DraftKeys {
    /// A unit's own, which never has a variable in it.
    fileprivate func text(of key: String) -> String? {
        if case .template(let text)? = self[key]?.draft { text.replacing("$$", with: "$") } else { nil }
    }
}
