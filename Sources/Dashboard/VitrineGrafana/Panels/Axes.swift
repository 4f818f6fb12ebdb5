import VitrineConfig
import VitrineJSON
import VitrineSupport

/// Shares a chart's two axes out among its overrides. Grafana gives each unit an axis, however many there are.
struct Axes {
    /// What the series of one axis have in common here, and need not in Grafana.
    private static let sharedOptions = [
        "decimals", "mappings", "min", "max", "custom.axisSoftMin", "custom.axisSoftMax", "custom.scaleDistribution",
    ]

    private let panel: Panel
    private let left: FieldOptions
    private var right: FieldOptions?
    /// Made as its override is read, since what they cannot use is reported with the rest of that.
    private(set) var rightKeys: DraftKeys?

    /// Where overrides give every series a unit, the panel's own needs no axis.
    init(of panel: Panel) {
        let withUnits = panel.part.fieldConfig.overrides.items.filter { FieldOptions(override: $0)("unit").isSet }
        let tests = withUnits.map { Self.coverage(by: $0.matcher) }
        let isFree =
            panel.part.transformations.items.isEmpty
            && panel.part.targets.items.allSatisfy { target in
                target.hide.isTrue || tests.contains { $0(target) }
            }
        let first = withUnits.map(FieldOptions.init(override:)).first { isFree && !Self.isPlacedRight($0) }
        (self.panel, left) = (panel, first?.over(panel.defaultOptions) ?? panel.defaultOptions)
        for id in ["unit"] + Self.sharedOptions where first?(id).isSet == true { panel.defaultOptions(id).dismiss() }
    }

    var leftKeys: DraftKeys { keys(of: left) }

    static func isRightUsed(by overrides: [DraftKeys]) -> Bool {
        overrides.contains { if case .template("right")? = $0["axis"]?.draft { true } else { false } }
    }

    /// The keys that put an override's series on their axis.
    mutating func place(_ own: FieldOptions) -> DraftKeys {
        let unit = Self.unit(of: own.over(left))
        guard Self.isPlacedRight(own) || unit != Self.unit(of: left) else {
            report(own, sharing: left)
            // An earlier override may have moved some of its series for their unit.
            let movesBack = own("unit").isSet && right.map { Self.unit(of: $0) != unit } == true
            return ["axis": movesBack ? "left" : nil]
        }
        guard let right else {
            right = own.over(own("unit").isSet ? panel.defaultOptions : left)
            rightKeys = self.right.map(keys)
            return ["axis": "right"]
        }
        guard unit == Self.unit(of: right) else {
            panel.omit("a third axis: the series in \(Suggestion.quoted(unit)) are left out")
            for id in Self.sharedOptions { own(id).dismiss() }
            return ["hide": true]
        }
        report(own, sharing: right)
        return ["axis": "right"]
    }

    private func report(_ own: FieldOptions, sharing axis: FieldOptions) {
        for id in Self.sharedOptions where own(id) !== axis(id) {
            if own(id).isSet, own(id).json != axis(id).json {
                panel.omit("the override \(id): its series share an axis with others")
            }
            own(id).dismiss()
        }
    }

    private func keys(of field: FieldOptions) -> DraftKeys {
        let isLog = field("custom.scaleDistribution").type.choice(["linear": false, "log": true, "symlog": false])
        return panel.format(field, isColored: false)
            .adding(panel.axis(from: field("min"), to: field("max"), isLog: isLog == true))
            .adding(["soft-min": field("custom.axisSoftMin").number, "soft-max": field("custom.axisSoftMax").number])
    }

    private static func unit(of field: FieldOptions) -> String { field("unit").string ?? "none" }

    private static func isPlacedRight(_ field: FieldOptions) -> Bool { field("custom.axisPlacement").string == "right" }

    /// Tells whether the file alone shows that it matches all series of a query, whatever their labels are.
    private static func coverage(by matcher: Part) -> (_ target: Part) -> Bool {
        let option = matcher.options.json.string ?? ""
        switch matcher.id.json.string {
        case "byFrameRefID": return { $0.refId.json == .string(option) }
        case "byName": return { legend(of: $0) == option && !option.contains("{{") }
        case "byRegexp" where !["(?!", "(?<!", "[^"].contains(where: option.contains):
            guard let pattern = try? Regex(Pattern(option).text) else { return { _ in false } }
            return { target in
                guard let legend = legend(of: target), !legend.contains("$") else { return false }
                // A label may be empty, or unlike anything in the pattern.
                return ["", "\u{1}\u{2}\u{3}"].allSatisfy { words(in: legend).joined(separator: $0).contains(pattern) }
            }
        default: return { _ in false }
        }
    }

    /// Nil where it does not name the series.
    private static func legend(of target: Part) -> String? {
        target.legendFormat.json.string.flatMap {
            ["", "__auto"].contains($0) || target.format.json == "table" ? nil : $0
        }
    }

    /// What stands around its labels.
    private static func words(in legend: String) -> [Substring] {
        legend.split(separator: "{{", omittingEmptySubsequences: false).enumerated().map { index, piece in
            index == 0 ? piece : piece.firstRange(of: "}}").map { piece[$0.upperBound...] } ?? piece
        }
    }
}
