import VitrineConfig
import VitrineJSON
import VitrineSupport

extension Panel {
    /// Its `source`, which is fetched that often, and the keys that give it a time of its own.
    func queries(from sources: DataSources, every refresh: String) throws(Refusal) -> DraftKeys {
        let usual = try sources.choice(in: part.datasource)
        for target in part.targets.items where target.hide.isTrue { target.dismiss() }
        let shown = part.targets.items.filter { !$0.hide.isTrue }
        var asked: [(target: Part, choice: DataSources.Choice?)] = []
        var refusal = Refusal("it has no query")
        for target in shown {
            do throws(Refusal) {
                // Only in a mixed panel does a query choose for itself. Elsewhere it may have a name that is long gone.
                let isOwn = usual == nil || target.datasource.json["uid"] == "__expr__"
                let choice = isOwn ? try sources.choice(in: target.datasource) : usual
                target.datasource.dismiss()
                guard target.expr.string?.stripped.isEmpty == false else {
                    // An old panel names its data source, but not the kind of it.
                    let isForeign = ["query", "rawSql", "target", "measurement"].contains { target[$0].isSet }
                    if isForeign { throw Refusal("it is not PromQL") }
                    target.dismiss()
                    continue
                }
                if let first = asked.first,
                    try sources.source(for: first.choice).base != sources.source(for: choice).base
                {
                    throw Refusal("it asks another server than the first")
                }
                sources.doubt(about: choice).map(omit)
                asked.append((target, choice))
            } catch {
                refusal = error
                omit(target, as: "query \(target.refId.string ?? ""): \(error)")
            }
        }
        guard let first = asked.first else { throw refusal }
        var source = try sources.source(for: first.choice)
        source.add([
            "every": refresh, "least-step": try step(part.interval),
            "points": part.maxDataPoints.integer.map { min(max($0, 1), 11_000) },
        ])
        source.add(try expressions(of: asked.map(\.target)))
        return ownTime.adding(["source": source])
    }

    private func expressions(of targets: [Part]) throws(Refusal) -> DraftKeys {
        let names = names(of: targets)
        let areInstant = targets.map { ($0.instant.isTrue, $0.range.isTrue) == (true, false) }
        let areTables = targets.map {
            $0.format.choice(["table": true, "time_series": false, "heatmap": false]) == true
        }
        (isInstant, hasTables, queryCount) = (!areInstant.contains(false), areTables.contains(true), targets.count)
        if hasTables {
            steps.append([
                "type": "tabulate",
                "queries": areTables.contains(false) ? zip(names, areTables).filter(\.1).map(\.0) : nil,
            ])
        }
        // A query keeps its name where an override or a column's heading needs it.
        let isNamed = targets.count > 1
        let queries = try targets.indices.map { index throws(Refusal) -> DraftKeys in
            let target = targets[index]
            let (legend, factor) = (target.legendFormat.string ?? "__full", target.intervalFactor.integer ?? 1)
            return [
                "name": isNamed ? names[index] : nil, "query": try scope.query(target.expr.string?.stripped ?? ""),
                "legend": areTables[index] ? nil : scope.prose(legend), "instant": areInstant[index] ? true : nil,
                "step": try step(target.interval), "step-factor": factor > 1 ? min(factor, 100) : nil,
            ]
        }
        return queries.only ?? ["queries": queries]
    }

    /// One without a name of its own gets the first free letter.
    private func names(of targets: [Part]) -> [String] {
        var (names, taken) = ([String](), Set(part.targets.items.compactMap { $0.refId.string }))
        for target in targets {
            let letter = "ABCDEFGHIJKLMNOPQRSTUVWXYZ".lazy.map(String.init).first { !taken.contains($0) }
            let name = target.refId.string.flatMap { names.contains($0) ? nil : $0 } ?? letter ?? "Q\(names.count)"
            names.append(name)
            taken.insert(name)
        }
        return names
    }

    /// Nil where it only names the step that it would have anyway.
    private func step(_ interval: Part) throws(Refusal) -> ConfigDraft? {
        guard let written = interval.string?.stripped, !written.isEmpty,
            case let text = String(written.trimmingPrefix(">"))
        else { return nil }
        if let length = Duration(grafana: text) { return max(length, .seconds(1)).written.draft }
        let name = scope.name(in: text)
        if name == "__interval" || name == "interval" && scope.variables["interval"] == nil { return nil }
        if name.map({ scope.variables[$0] != nil }) == true { return try scope.plain(text) }
        omit("the least step \(Suggestion.quoted(written))")
        return nil
    }

    private var ownTime: DraftKeys {
        let from = part.timeFrom.string?.stripped
        // Months and years go by the calendar.
        let start = from.map { $0.hasPrefix("now") ? $0 : Duration(written: $0)?.written ?? "now-\($0)" }
        return ["range": start, "shift": part.timeShift.string?.stripped]
    }
}
