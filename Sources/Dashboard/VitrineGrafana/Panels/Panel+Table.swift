import VitrineConfig
import VitrineJSON
import VitrineSupport

extension Panel {
    func table() throws(Refusal) -> DraftKeys {
        let options = part.options
        // Grafana would offer each series, or each query, as a table of its own.
        if steps.isEmpty {
            steps.append(["type": "join"])
        } else if hasTables, steps.count == 1, queryCount > 1 {
            steps.append(["type": "merge"])
        }
        var usual = column(defaultOptions, or: nil)
        let footer = options.footer
        let total =
            try footer.show.isTrue
            ? Reducers.name(of: footer.countRows.isTrue ? "count" : footer.reducer.strings.first ?? "sum") : nil
        let totalled = footer.fields.strings
        footer.reducer.dismiss()
        footer.countRows.dismiss()
        usual["total"] = usual["total"] ?? (totalled.isEmpty ? total : nil)
        let shared: [DraftKeys] = [
            usual.isEmpty ? nil : (["pattern": Pattern.any] as DraftKeys).adding(usual),
            totalled.isEmpty || total == nil ? nil : ["pattern": Pattern.matching(totalled), "total": total],
        ].compactMap(\.self)
        let sort = options.sortBy.items.first
        if options.sortBy.items.count > 1 { omit("the order of rows that tie") }
        let keys: DraftKeys = [
            "type": "table", "sort": sort?.displayName.string, "descending": sort?.desc.isTrue == true ? true : nil,
            "overrides": shared + overrides { column($0, or: defaultOptions) }, "empty": emptyText,
        ]
        for read in [options.sortBy, options.frameIndex, options.legend] { read.dismiss() }
        return keys
    }

    /// One override may choose the kind of a cell, and another its colours, so those two stay apart.
    private func column(_ field: FieldOptions, or fallback: FieldOptions?) -> DraftKeys {
        let given = [field("custom.cellOptions").type, field("custom.displayMode")].compactMap { $0.string }.first
        let kind = given ?? (fallback == nil ? "auto" : nil)
        let isBar = kind?.contains("gauge") == true || kind == "basic"
        let paint = kind.map {
            $0.hasPrefix("color-background") ? "background" : $0 == "color-text" || isBar ? "text" : "none"
        }
        if let kind, kind != "auto", paint == "none" { omit("cells of the type \(Suggestion.quoted(kind))") }

        var keys = formatWithBlanks(field, or: fallback)
        if fallback == nil, ["none", "string"].contains(defaults.unit.json) { keys["unit"] = nil }

        let total = field("custom.footer").reducers.strings.first.flatMap { name in
            attempt("the footer") { try Reducers.name(of: name) }
        }
        keys.add([
            "colors": colors(field, or: fallback), "paint": paint, "cell": isBar ? "bar" : nil, "total": total,
            "hide": isHidden(field),
        ])
        return keys.adding(ends(field("min"), field("max")))
    }
}
