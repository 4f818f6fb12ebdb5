import VitrineConfig
import VitrineFormats

/// The `stack` key.
enum Stack: String, Sendable {
    case total, percent

    /// Stands for the series that are not drawn, since a stack without them would have a wrong height and wrong shares.
    static func remainders(of undrawn: [Column], looks: [String: SeriesLook]) -> [(
        series: Column, look: SeriesLook, parts: [String]
    )] {
        let stacked = undrawn.filter { looks[$0.name]?.isStacked != false }
        let piles = [
            ("", false, false), (" below", false, true), (" on the right", true, false),
            (" on the right, below", true, true),
        ]
        return piles.compactMap { place, isRight, isBelow in
            let parts = stacked.filter {
                (looks[$0.name]?.side == .right, looks[$0.name]?.isBelow == true) == (isRight, isBelow)
            }
            guard let first = parts.first else { return nil }
            let sums = first.cells.indices.map { row in Cell(Tally(parts.compactMap { $0[row].number }).sum) }
            let look = SeriesLook(color: "gray", side: isRight ? .right : .left, isBelow: isBelow)
            return (first.with(sums, named: "(others\(place))"), look, parts.map(\.name))
        }
    }
}

extension ConfigValue where Value == Stack? {
    static var stack: Self {
        parsed(placeholder: nil, expecting: "true, false or percent") { text -> Stack?? in
            ["true": .total, "yes": .total, "false": nil, "no": nil, "percent": .percent][text.lowercased()]
        }
    }
}
