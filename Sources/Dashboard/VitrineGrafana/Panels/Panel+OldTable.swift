import VitrineConfig
import VitrineJSON
import VitrineSupport

// `table` with `styles`, from before Grafana 7.
extension Panel {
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
        let isAnyColored = part.styles.items.contains { $0.colorMode.isSet }
        if type == "number" { keys.add(Units.keys(for: unit ?? "none").adding(["decimals": decimals])) }
        if type == "date", written != "Time" { keys["unit"] = "dateTimeAsIso" }
        return keys.adding([
            "mappings": type == "string" ? mappings.keys : nil, "colors": mode == nil ? nil : colors,
            "paint": !isAnyColored ? nil : mode == nil ? "none" : mode == "value" ? "text" : "background",
        ])
    }
}
