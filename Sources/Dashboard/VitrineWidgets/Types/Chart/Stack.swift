import VitrineConfig
import VitrineFormats
import VitrineSupport

/// The `stack` key.
enum Stack: String, Sendable {
    case total, percent

    /// Whether its series have their points at times of their own, as sensors do. Where they share days or times, a series
    /// without a row has nothing to add there.
    static func needsBridges(_ series: [Column], along x: Column) -> Bool {
        let shared = x.cells.indices.count { row in series.count { $0[row] != .absent } > 1 }
        return x.kind != .date && shared * 5 < x.cells.count
    }

    /// Stands for the series that are not drawn, since a stack without them would have a wrong height and wrong shares.
    static func remainders(of undrawn: [Column], looks: [String: SeriesLook]) -> [(
        series: Column, look: SeriesLook, parts: [String]
    )] {
        let stacked = undrawn.filter { looks[$0.name]?.isStacked != false }
        let piles = [
            ("", false, false), (" below", false, true), (" on the right", true, false),
            (" on the right, below", true, true),
        ]
        let names = stacked.map { looks[$0.name]?.pile }.uniqued()
        return names.flatMap { name in piles.map { ($0, $1, $2, name) } }.compactMap { place, isRight, isBelow, pile in
            let parts = stacked.filter {
                let look = looks[$0.name]
                return (look?.side == .right, look?.isBelow == true, look?.pile) == (isRight, isBelow, pile)
            }
            guard let first = parts.first else { return nil }
            let sums = first.cells.indices.map { row in Cell(Tally(parts.compactMap { $0[row].number }).sum) }
            let look = SeriesLook(color: "gray", side: isRight ? .right : .left, isBelow: isBelow, pile: pile)
            return (
                first.with(sums, named: "(others\(pile.map { " of \($0)" } ?? "")\(place))"), look, parts.map(\.name)
            )
        }
    }
}

extension ConfigValue where Value == Stack? {
    static var stack: Self {
        let words: [String: Stack?] = ["true": .total, "yes": .total, "false": nil, "no": nil, "percent": .percent]
        return parsed(placeholder: nil, expecting: "true, false or percent") { words[$0.lowercased()] }
            .described(by: ["enum": [true, false, "yes", "no", "percent"]])
    }
}
