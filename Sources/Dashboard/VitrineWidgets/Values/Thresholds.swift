import VitrineConfig
import VitrineJSON
import VitrineSupport

/// A widget's `warning` and `critical` conditions.
package struct Thresholds {
    static let none = Thresholds(conditions: [])

    /// The most severe first.
    private let conditions: [(level: Level, condition: Condition)]

    var isEmpty: Bool { conditions.isEmpty }

    func level(of value: JSON) -> Level {
        let met = conditions.first { $0.condition.holds(for: value) }
        // Text where a number was expected has not passed the test; it has dodged it.
        let isUntested = value.string != nil && value.numeric == nil && conditions.contains { $1.operand.double != nil }
        return met?.level ?? (isUntested ? .unknown : .ok)
    }

    /// Where a gauge or a chart draws them.
    var marks: JSON {
        .array(
            conditions.reversed().compactMap { level, condition in
                condition.operand.double.map { ["value": .number($0), "level": .string(level.rawValue)] }
            })
    }
}

extension Thresholds {
    init(_ keys: ConfigKeys) {
        let condition = ConfigValue.parsed(
            placeholder: Condition(accepted: [], operand: nil), expecting: "a condition such as \"> 80\" or \"!= ok\"",
            Condition.init(parsing:))
        self.init(
            conditions: [Level.critical, .warning].flatMap { level in
                let description = "When the value is \(level.rawValue), such as \"> 80\". Any one of a list is enough."
                let found = keys.optional(level.rawValue, .list(of: condition, orOne: true), description) ?? []
                return found.map { (level, $0) }
            })
    }
}

private struct Condition {
    enum Order { case below, equal, above }

    let accepted: [Order]
    let operand: JSON

    func holds(for value: JSON) -> Bool {
        if let limit = operand.double {
            guard let number = value.numeric else { return false }
            return accepted.contains(number < limit ? .below : number > limit ? .above : .equal)
        }
        return accepted.contains(value.displayText.lowercased() == operand.string ? .equal : .above)
    }
}

extension Condition {
    /// A bare number means "at least that".
    init?(parsing text: String) {
        let operators: KeyValuePairs<String, [Order]> = [
            ">=": [.above, .equal], "<=": [.below, .equal], "==": [.equal], "!=": [.below, .above],
            ">": [.above], "<": [.below], "=": [.equal], "": [.above, .equal],
        ]
        let text = text.stripped
        guard let (symbol, accepted) = operators.first(where: { text.hasPrefix($0.key) }) else { return nil }
        let rest = text.dropFirst(symbol.count).stripped
        if let number = JSON.string(rest.hasSuffix("%") ? String(rest.dropLast()) : rest).numeric {
            self.init(accepted: accepted, operand: .number(number))
        } else if ["==", "=", "!="].contains(symbol) && !rest.isEmpty {
            self.init(accepted: accepted, operand: .string(rest.lowercased()))
        } else {
            return nil
        }
    }
}
