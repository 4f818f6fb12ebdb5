import VitrineConfig
import VitrineSupport

/// How many figures become one.
public enum Reducer: String, CaseIterable, Sendable {
    /// The figure for now, which a series that has stopped does not have.
    case current
    case last, first, min, mean, max, sum, count, spread, change
    /// The same as `last`, unless a query's last sample is not a number.
    case final
    /// What a counter has gained, across its restarts.
    case increase

    static let usualInLegend: [Reducer] = [.last, .min, .mean, .max]

    func reduce(_ tally: Tally, current: Double?) -> Double? {
        let figure: Double? =
            switch self {
            case .current: current
            case .last, .final: tally.last
            case .increase: tally.increase
            case .first: tally.first
            case .min: tally.min
            case .mean: tally.mean
            case .max: tally.max
            case .sum: tally.sum
            case .count: Double(tally.count)
            case .spread: tally.max.flatMap { most in tally.min.map { most - $0 } }
            case .change: tally.last.flatMap { last in tally.first.map { last - $0 } }
            }
        return figure.flatMap { $0.isFinite ? $0 : nil }
    }

    var isLast: Bool { self == .last || self == .final }
    var needsPoints: Bool { self != .current && !isLast }
    var ignoresOrder: Bool { ![.current, .last, .final, .first, .change, .increase].contains(self) }

    /// Says what a figure is, where that is not the present one.
    var title: String? {
        self == .current ? nil : [.min: "Lowest", .max: "Highest", .final: "Last"][self] ?? rawValue.asTitle
    }

    /// A count of amounts is no amount.
    func format(of given: NumberFormat) -> NumberFormat {
        self == .count ? NumberFormat(mappings: given.mappings, colors: given.colors, paint: given.paint) : given
    }
}

extension ConfigKeys {
    var reducer: Reducer? {
        optional(
            "reduce", .choice(Reducer.self), "How the points of a series, or the rows of a column, become one figure.")
    }
}
