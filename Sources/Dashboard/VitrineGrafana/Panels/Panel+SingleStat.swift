import VitrineConfig
import VitrineJSON
import VitrineSupport

// `singlestat`, from before Grafana 7. The old table has the same mappings and colours.
extension Panel {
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
            "paint": isTinted ? "background" : nil,
        ])
        let scale = scale(part.gauge.minValue, part.gauge.maxValue, unit: part.format.string)
        let hasSparkline = part.sparkline.show.isTrue
        keys.add(isGauge ? scale : ["sparkline": hasSparkline || isInstant ? nil : false])
        part.nullPointMode.accept("connected", "null")
        // One moment has no gaps, and this type reads none of the newer options.
        for unused in [part.options, part.fieldConfig] + (isInstant ? [part.nullPointMode] : []) { unused.dismiss() }
        return keys.adding(["empty": [mappings.emptyText, part.nullText.string].compactMap(\.self).first])
    }

    func oldMappings(of owner: Part) -> Mappings {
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
    func oldColors(thresholds: [Double], _ colors: Part) -> DraftKeys? {
        let steps = zip([nil] + thresholds, colors.strings).map { (from: $0, color: Colors.color($1) ?? "text") }
        // The last that a figure reaches counts, also where they are out of order.
        let counting = steps.indices.filter { index in
            steps[(index + 1)...].allSatisfy { $0.from ?? 0 > steps[index].from ?? -.infinity }
        }
        return thresholds.isEmpty ? nil : Self.colors(counting.map { steps[$0] })
    }
}

extension DraftKeys {
    /// A unit's own, which never has a variable in it.
    fileprivate func text(of key: String) -> String? {
        if case .template(let text)? = self[key]?.draft { text.replacing("$$", with: "$") } else { nil }
    }
}
