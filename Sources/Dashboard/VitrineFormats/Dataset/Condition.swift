import VitrineConfig
import VitrineJSON
import VitrineSupport

/// A test of one figure, such as `> 80` or `!= ok`.
package struct Condition: Equatable, Sendable {
    package enum Order { case below, equal, above }

    package let accepted: [Order]
    package let operand: JSON

    /// The numbers for which it holds.
    package var intervals: [ClosedRange<Double>] {
        guard let limit = operand.double else { return [] }
        let (below, above) = accepted.contains(.equal) ? (limit, limit) : (limit.nextDown, limit.nextUp)
        return (accepted.contains(.below) ? [-.infinity...below] : [])
            + (accepted.contains(.above) ? [above ... .infinity] : []) + (accepted == [.equal] ? [limit...limit] : [])
    }

    package func excess(of number: Double) -> Double? {
        guard let limit = operand.double else { return nil }
        let (isAbove, isBelow) = (accepted.contains(.above), accepted.contains(.below))
        return isAbove == isBelow ? abs(number - limit) * (isAbove ? 1 : -1) : (number - limit) * (isAbove ? 1 : -1)
    }

    package func holds(for cell: Cell) -> Bool {
        if let limit = operand.double {
            guard let number = cell.number else { return false }
            return accepted.contains(number < limit ? .below : number > limit ? .above : .equal)
        }
        return accepted.contains(cell.json.wholeText.lowercased() == operand.string ? .equal : .above)
    }
}

extension Condition {
    /// Whether text starts with a comparison, and so is no plain value where both may be written.
    package static func isMeant(by text: String) -> Bool { ["<", ">", "=", "!="].contains(where: text.hasPrefix) }

    /// A bare number means "at least that".
    package init?(parsing text: String) {
        let operators: KeyValuePairs<String, [Order]> = [
            ">=": [.above, .equal], "<=": [.below, .equal], "==": [.equal], "!=": [.below, .above],
            ">": [.above], "<": [.below], "=": [.equal], "": [.above, .equal],
        ]
        let text = text.stripped
        guard let (symbol, accepted) = operators.first(where: { text.hasPrefix($0.key) }) else { return nil }
        let rest = text.dropFirst(symbol.count).stripped
        if let number = (rest.hasSuffix("%") ? String(rest.dropLast()) : rest).plainNumber {
            self.init(accepted: accepted, operand: .number(number))
        } else if ["==", "=", "!="].contains(symbol) && !rest.isEmpty {
            self.init(accepted: accepted, operand: .string(rest.lowercased()))
        } else {
            return nil
        }
    }
}

extension ClosedRange<Double> {
    /// An end that is open is left out.
    package var json: JSONObject {
        var json = JSONObject()
        if lowerBound.isFinite { json["low"] = .number(lowerBound) }
        if upperBound.isFinite { json["high"] = .number(upperBound) }
        return json
    }
}

extension ConfigValue where Value == Condition {
    package static var condition: Self {
        parsed(
            placeholder: Condition(accepted: [], operand: nil), expecting: "a condition such as \"> 80\" or \"!= ok\"",
            Condition.init(parsing:))
    }
}
