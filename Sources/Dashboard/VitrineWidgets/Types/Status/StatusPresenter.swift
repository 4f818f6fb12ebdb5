import VitrineFormats
import VitrineJSON
import VitrineSupport

struct StatusPresenter: Presenter {
    private static let mostChecks = 500
    /// How much of a check counts as up.
    private static let shares: [Level: Double] = [.ok: 1, .warning: 0.5, .critical: 0]

    let items: FieldPath?
    /// They apply to the latency, in milliseconds.
    let thresholds: Thresholds
    /// Whether each row is a source of the widget's `checks`, wrapped with its age and its failure.
    let hasOwnSources: Bool

    func select(from value: SourceValue) throws -> Dataset? {
        let isLoneCheck = items == nil && value.json["up"] != nil
        guard let all = try (isLoneCheck ? [value.json] : value.rows(at: items))?.withinRowLimit() else { return nil }
        let kept = try value.filter.apply(to: Records(all, notations: value.notations, zone: value.zone))
        let entries = kept.rows
        let rows =
            !hasOwnSources
            ? entries : entries.map { entry in entry["value"].flatMap { $0.isScalar ? ["up": $0] : $0 } ?? nil }
        let records = Records(rows, notations: kept.keptNotations, options: value.options, zone: value.zone)
        let names = entries.map { $0.first(of: "name", "label", "title")?.displayText ?? "Status" }.madeUnique
        let levels = rows.map { Level(service: Self.word(of: $0)) }

        var others = [
            Column("level", .text, levels.map { .text($0.rawValue) }),
            records.column("latency", for: .figures).shown(as: "latency", in: NumberFormat(unit: "milliseconds")),
            Column("detail", .text, rows.map { Cell(Self.detail(of: $0)) }),
            records.column("certificateDays", for: .figures),
        ]
        if hasOwnSources {
            others.append(Column("failure", .text, entries.map { Cell($0["failure"]?.string) }))
            others += ["sampledAt", "staleAt"].map { key in
                Column(key, .time, entries.map { $0[key]?.int.map(Cell.time) ?? .missing })
            }
        }
        if let links = try value.link?.links(for: kept) {
            others.append(Column("route", .text, entries.indices.map { Cell(links[$0]?.description) }))
        }
        return Dataset(
            names: names, value: Column("value", .number, levels.map { Cell(Self.shares[$0]) }), others: others)
    }

    func present(_ dataset: Dataset, at now: Timestamp) -> Presentation? {
        guard !dataset.rows.isEmpty else { return nil }
        let columns = Dictionary(dataset.columns.map { ($0.name, $0) }) { first, _ in first }
        func cell(_ name: String, _ row: Int) -> Cell { columns[name]?[row] ?? .missing }
        func time(_ name: String, _ row: Int) -> Timestamp? { cell(name, row).position.map { Int($0) } }

        let checks = dataset.rows.map { row in
            let (latency, failure) = (cell("latency", row), cell("failure", row).text)
            let isStale = time("staleAt", row).map { $0 <= now } == true
            // A check that can no longer be made is no better than it last was.
            let levels: [Level] = [
                cell("level", row).text.flatMap(Level.init) ?? .unknown,
                latency.isBlank ? .ok : thresholds.level(of: latency), failure != nil || isStale ? .unknown : .ok,
            ]
            return StatusContent.Check(
                name: cell("name", row).text ?? "", level: levels.max() ?? .unknown, latency: latency.number,
                detail: failure ?? cell("detail", row).text, certificateDays: cell("certificateDays", row).number,
                isStale: isStale, route: cell("route", row).text)
        }
        let findings = checks.map { Finding(name: $0.name, level: $0.level, detail: $0.detail) }
        let shown = findings.placesToDraw(limit: Self.mostChecks)

        var presentation = Presentation(StatusContent(checks: shown.map { checks[$0] }), verdict: Verdict(of: findings))
        presentation.note = portion(shown.count, of: checks.count, "checks")
        presentation.measures = shown.map { row in
            let share = cell("failure", row).isBlank ? dataset.values[row].number : nil
            return Measure(series: checks[row].name, value: share, time: time("sampledAt", row))
        }
        presentation.validUntil = dataset.rows.compactMap { time("staleAt", $0) }.filter { $0 > now }.min()
        return presentation
    }

    private static func word(of row: JSON) -> JSON? { row.first(of: "level", "up", "status", "state", "value") }

    /// Its own, or else a word that says more than its level does.
    private static func detail(of row: JSON) -> String? {
        row["detail"]?.label ?? word(of: row).flatMap { Level(word: $0) == nil && $0.numeric == nil ? $0.label : nil }
    }
}
