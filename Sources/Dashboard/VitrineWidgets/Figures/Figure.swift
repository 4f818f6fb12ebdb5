import VitrineConfig
import VitrineFormats
import VitrineJSON

/// The keys that the widgets of plain figures share, and the reading and judging of those figures.
public struct Figure: Sendable {
    private enum Each { case never, always, ifSeveral }
    private enum Shown: String, CaseIterable { case figure, name }

    /// The figure to show, and the verdict on all.
    struct Chosen {
        let row: Int
        let number: Double?
        let verdict: Verdict
        let note: String?
    }

    /// Its `warning` and `critical`.
    public let thresholds: Thresholds
    let reducer: Reducer?

    /// How the keys say that it is written.
    public let format: NumberFormat
    private var reader: PlotReader
    private let caption: String?
    private let each: Each
    private let showsNames: Bool
    private let overrides: Overrides<SeriesLook>

    /// Whether it shows a figure for each series, and not only the worst.
    var showsEach: Bool { each != .never }

    private var path: FieldPath? { reader.fields.first?.path }
    /// Whether it reads whole series, as a chart does, rather than picking one figure.
    var readsSeries: Bool { showsEach || reducer != nil }
    /// Whether a query has to give points across the board's range, and not only its end.
    var wantsRange: Bool { reducer != nil && reducer != .current }

    /// Reads `value`, `reduce`, `each`, `caption`, and the keys of a format and of thresholds. With `showsEach` there is
    /// always a figure for each series.
    public init(_ keys: ConfigKeys, showsEach always: Bool = false) {
        reader = PlotReader(keys, for: .figures)
        reducer = keys.reducer
        let isOfSeveral = reader.fields.count > 1 || keys.has("series") || keys.has("label")
        let choices = ConfigValue<Each>.parsed(placeholder: .never, expecting: "true, false or auto") {
            $0 == "auto" ? .ifSeveral : Bool(word: $0).map { $0 ? .always : .never }
        }
        .described(by: ["enum": [true, false, "yes", "no", "on", "off", "auto"]])
        let given =
            always
            ? .always
            : keys.optional(
                "each", choices, "Whether it shows a figure for each series. With auto, a lone one has no name.")
        each = given ?? (isOfSeveral ? .always : .never)
        showsNames =
            keys.optional("show", .choice(Shown.self), "name shows a series' name in place of its figure.") == .name
        overrides = Overrides(keys, look: SeriesLook.init(ofFigure:))
        (format, caption, thresholds) = (NumberFormat(keys), keys.caption, Thresholds(keys))
        (reader.plotter.reducer, reader.plotter.showsEach) = (reducer, showsEach)
        for key in ["rows", "label", "series", "show", "overrides"] where keys.has(key) && !readsSeries {
            keys.reject(key, "it needs \"reduce\" or \"each: true\"")
        }
        if reader.fields.count > 1, !readsSeries { keys.reject("value", "several fields need \"each: true\"") }
    }

    func isGroup(_ selected: Selected) -> Bool {
        each == .always || each == .ifSeveral && selected.dataset.rows.count > 1
    }

    /// Finds the figures. Without `value`, the first of `keys` that is there is the field. `others` are further figures
    /// that go with it, such as the ends of a scale.
    public func select(
        from value: SourceValue, preferring keys: [String] = [],
        others: (SourceValue) throws -> KeyValuePairs<String, Double?> = { _ in [:] }
    ) throws -> Selected? {
        guard let value = readsSeries ? value : try value.narrowed(toPick: [path]),
            var selected = try readsSeries ? reduce(value) : pick(from: value, preferring: keys)
        else { return nil }
        let count = selected.dataset.rows.count
        selected.dataset.columns += try others(value).compactMap { name, number in
            number.map { Column(name, .number, Array(repeating: .number($0), count: count)) }
        }
        return selected
    }

    private func reduce(_ value: SourceValue) throws -> Selected? {
        guard let plot = try reader.plot(of: value)?.applying(overrides) else { return nil }
        try reducer?.check(plot, of: value)
        let series = PlotSelection(plot, of: value, format: format, caption: caption)
        guard !series.isEmpty else { return nil }
        let reduced = try ReducedSeries(
            series, by: reducer, isLabelled: reader.plotter.label != nil, showsEach: showsEach, at: value.now)
        let given = reducer?.format(of: series.format) ?? series.format
        var looks = plot.looks
        if reduced.areRows {
            for (name, outcome) in zip(reduced.names, overrides.outcomes(for: reduced.names)) {
                looks[name] = outcome.look
            }
        }
        for (name, look) in looks { looks[name]?.format = look.format.spanning(plot.series) }
        let shareUnit = looks.values.allSatisfy { [nil, given.unit].contains($0.format.unit) }
        // A query's last figure is its present one, unless the card's note says otherwise.
        let isPresent = reducer?.isLast == true && value.traits?.holdsSeries == true
        return Selected(
            dataset: Dataset(
                names: reduced.names, value: reduced.figures.shown(as: "value", in: shareUnit ? given : nil)),
            format: given,
            caption: series.caption ?? (isPresent ? nil : reducer?.title), ownLevel: series.ownLevel, isOfSeries: true,
            isDated: series.isDated, source: reduced, looks: looks, showsNames: showsNames)
    }

    private func pick(from value: SourceValue, preferring keys: [String]) throws -> Selected? {
        let series = path == nil || path == "value" ? value.series : nil
        let (names, field): ([String], String?)
        let figures: Column
        if let series, series.contains(where: { !$0.value.isBlank }) {
            (names, field) = (series.map(\.name).madeUnique, nil)
            figures = Column("value", .number, series.map(\.value))
        } else {
            guard let found = try value.figure(at: path, preferring: keys) else { return nil }
            (names, field) = ([found.field ?? "value"], found.field)
            figures = value.column(of: found.value, at: field)
        }
        let given = value.format(format, of: field)
        return Selected(
            dataset: Dataset(names: names, value: figures.shown(as: "value", in: given)),
            format: given,
            caption: value.caption ?? caption ?? (path == nil ? value.noteOnGuess : nil) ?? value.caveat(on: field),
            ownLevel: value.ownLevel, isOfSeries: series != nil, isDated: value.isDated)
    }

    func findings(in selected: Selected) -> [Finding] {
        let (names, values) = (selected.dataset.names, selected.dataset.values)
        return selected.dataset.rows.map { row in
            var finding = thresholds.judge(values[row], named: names[row].text ?? "")
            // The last figure of a series that has stopped is no news that it is well.
            if reducer?.isLast == true, selected.source?.stopped.contains(row) == true {
                finding.level = max(finding.level, thresholds.level(of: .missing))
            }
            return finding
        }
    }

    func choose(from selected: Selected) -> Chosen {
        let values = selected.dataset.values
        var (row, verdict, note) = (0, Verdict(), String?.none)
        if selected.isOfSeries {
            let findings = findings(in: selected)
            let present = findings.indices.filter { !values[$0].isBlank }
            let worst = thresholds.isEmpty ? present.first : present.min { Finding.isWorse(findings[$0], findings[$1]) }
            (row, verdict) = (worst ?? 0, Verdict(of: findings, areSeries: selected.source?.areRows != true))
            if worst == nil { (verdict.level, verdict.isBlind) = (max(verdict.level, .unknown), true) }
            // A last figure stays for the whole range, and an alert must not wait until it has left that.
            if selected.source?.outdated.count == present.count { verdict.isBlind = true }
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
        verdict.format = selected.ownFormat(of: row) ?? selected.format.filled(from: values)
        if selected.dataset.rows.allSatisfy({ selected.ownFormat(of: $0) == nil }) {
            verdict.formatOfRows = verdict.format
        }
        return Chosen(row: row, number: values[row].number, verdict: verdict, note: note)
    }
}

extension SourceValue {
    /// Each series' figure for now, unless a filter has made something else of `value`.
    fileprivate var series: [(name: String, value: Cell)]? {
        guard let all = seriesList else { return nil }
        let series = all.map { series in
            (name: series.first(of: "label", "name")?.displayText ?? "", value: cell(of: series.presentFigure))
        }
        return json["value"] != .none && series.first?.value == cell(of: json["value"]) ? series : nil
    }

    /// A series may be a word, such as `ON`, and is then judged as one.
    private func cell(of figure: JSON?) -> Cell {
        figure.flatMap { $0.isScalar ? Column("", figure: $0, notation: nil, mark: options.decimal)[0] : nil }
            ?? .missing
    }

    /// What the figure is, where no field was named and the title may well promise another.
    fileprivate var noteOnGuess: String? {
        guard let usual = traits?.usualFigure, usual.field.find(in: json) != nil else { return nil }
        return fieldNamedByID == nil ? usual.caption : nil
    }

    /// Its source's remark on that field, while it applies.
    fileprivate func caveat(on field: String?) -> String? {
        guard let caveat = traits?.caveat, caveat.flag.find(in: json) == true else { return nil }
        return caveat.fields.contains { "\($0)" == field } ? caveat.text : nil
    }
}
