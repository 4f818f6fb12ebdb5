import VitrineConfig
import VitrineFormats

/// The keys that a number and a gauge share, and the reading of their one figure.
struct Figure: Sendable {
    /// One figure, or one for each series of a query.
    struct Selected: Sendable {
        var dataset: Dataset
        let format: NumberFormat
        let caption: String?
        let ownLevel: Level
        /// Whether its rows are series, which have names of their own.
        let isOfSeries: Bool
        let isDated: Bool
    }

    /// The figure to show, and the verdict on all.
    struct Chosen {
        let number: Double?
        let verdict: Verdict
        let note: String?
    }

    let thresholds: Thresholds
    let path: FieldPath?
    private let format: NumberFormat
    private let caption: String?

    init(_ keys: ConfigKeys) {
        path = keys.optional("value", .fieldPath, "The field to show, such as cpu.percent.")
        format = NumberFormat(keys)
        caption = keys.optional("caption", .text.takingVariables(.prose), "A line beneath the figure.")
        thresholds = Thresholds(keys)
    }

    /// `others` are further figures that go with it, such as the ends of a scale.
    func select(
        from value: SourceValue, preferring keys: [String], others: () throws -> KeyValuePairs<String, Double?>
    ) throws -> Selected? {
        let series = path == nil || path == "value" ? value.series : nil
        let (names, field): ([String], String?)
        let figures: Column
        if let series, series.contains(where: { $0.value != nil }) {
            (names, field) = (series.map(\.name).madeUnique, nil)
            figures = Column("value", .number, series.map { Cell($0.value) })
        } else {
            guard let found = try value.figure(at: path, preferring: keys) else { return nil }
            (names, field) = ([found.field ?? "value"], found.field)
            figures = value.column(of: found.value, at: field)
        }
        let given = value.format(format, of: field)
        let columns = try others().compactMap { name, number in
            number.map { Column(name, .number, Array(repeating: .number($0), count: names.count)) }
        }
        return Selected(
            dataset: Dataset(names: names, value: figures.shown(as: "value", in: given), others: columns),
            format: given,
            caption: value.caption ?? caption ?? (path == nil ? value.noteOnGuess : nil) ?? value.caveat(on: field),
            ownLevel: value.ownLevel, isOfSeries: series != nil, isDated: value.isDated)
    }

    func choose(from selected: Selected) -> Chosen {
        let (names, values) = (selected.dataset.names, selected.dataset.values)
        var (row, verdict, note) = (0, Verdict(), String?.none)
        if selected.isOfSeries {
            let findings = selected.dataset.rows.map { thresholds.judge(values[$0], named: names[$0].text ?? "") }
            let present = findings.indices.filter { !values[$0].isBlank }
            let worst = thresholds.isEmpty ? present.first : present.min { Finding.isWorse(findings[$0], findings[$1]) }
            (row, verdict) = (worst ?? 0, Verdict(of: findings, areSeries: true))
            if findings.count > 1 {
                let which =
                    "\(findings[row].name), \(thresholds.isEmpty ? "1" : "the worst") of \(findings.count) series"
                note = cardNote(which, verdict.level == .unknown ? verdict.cause : nil)
            }
        } else {
            verdict = thresholds.verdict(on: values[0])
        }
        verdict.level = max(verdict.level, selected.ownLevel)
        verdict.figure = selected.format.drawn(values, at: row)
        verdict.format = selected.format.filled(from: values)
        return Chosen(number: values[row].number, verdict: verdict, note: note)
    }
}

extension SourceValue {
    /// Each series' figure for now, unless a filter has made something else of `value`.
    fileprivate var series: [(name: String, value: Double?)]? {
        guard traits?.holdsSeries == true, let all = json.first(of: "items", "series")?.array else { return nil }
        let series = all.map { series in
            (name: series.first(of: "label", "name")?.displayText ?? "", value: series.presentFigure?.numeric)
        }
        return json["value"] != .none && series.first?.value == json["value"]?.numeric ? series : nil
    }

    /// What the figure is, where no field was named and the title may well promise another.
    fileprivate var noteOnGuess: String? {
        guard let usual = traits?.usualFigure, usual.field.find(in: json) != nil else { return nil }
        return hostFieldNamedByID == nil ? usual.caption : nil
    }

    /// Said beside some figures only, since a board that said it on every card would say little else.
    fileprivate func caveat(on field: String?) -> String? {
        guard let caveat = traits?.caveat, caveat.flag.find(in: json) == true else { return nil }
        return caveat.fields.contains { "\($0)" == field } ? caveat.text : nil
    }
}
