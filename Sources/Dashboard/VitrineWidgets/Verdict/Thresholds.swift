import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

/// A widget's `warning` and `critical` conditions.
public struct Thresholds: Sendable {
    static let none = Thresholds(conditions: [])

    /// The most severe first.
    private let conditions: [(level: Level, condition: Condition)]

    /// Whether there are none.
    public var isEmpty: Bool { conditions.isEmpty }
    var comparesNumbers: Bool { conditions.contains { $1.operand.double != nil } }

    /// A value of the wrong kind, or none, has not passed a test of its size; it has dodged it.
    public func level(of cell: Cell) -> Level {
        let met = conditions.first { $0.condition.holds(for: cell) }
        return met?.level ?? (cell.number == nil && comparesNumbers ? .unknown : .ok)
    }

    /// How the row or series of that name stands.
    public func judge(_ cell: Cell, named name: String) -> Finding {
        let gravest = conditions.lazy.filter { $0.level == conditions[0].level }
        let excess = cell.number.flatMap { number in gravest.compactMap { $1.excess(of: number) }.max() }
        return Finding(name: name, level: level(of: cell), figure: cell, excess: excess ?? -.infinity)
    }

    /// The verdict on a figure that stands alone.
    public func verdict(on cell: Cell) -> Verdict {
        var verdict = Verdict()
        (verdict.level, verdict.figure) = (level(of: cell), cell.json)
        guard verdict.level == .unknown else { return verdict }
        verdict.isBlind = true
        verdict.error = "\(Suggestion.quoted(cell.json.wholeText)) is not a number, so it cannot be judged."
        return verdict
    }

    /// Where a gauge or a chart draws them.
    public var marks: JSON {
        .array(
            conditions.reversed().compactMap { level, condition in
                condition.operand.double.map { ["value": .number($0), "level": .string(level.rawValue)] }
            })
    }

    /// The numbers that are at each level, the most severe first.
    var zones: [LevelZone] {
        conditions.flatMap { level, condition in condition.intervals.map { LevelZone(numbers: $0, level: level) } }
    }
}

struct LevelZone: Sendable {
    let numbers: ClosedRange<Double>
    let level: Level

    var json: JSON {
        var json = numbers.json
        json["level"] = .string(level.rawValue)
        return .object(json)
    }
}

extension Thresholds {
    /// Reads `warning` and `critical`.
    public init(_ keys: ConfigKeys) {

        self.init(
            conditions: [Level.critical, .warning].flatMap { level in
                let description = "When the value is \(level.rawValue), such as \"> 80\". Any one of a list is enough."
                let found = keys.optional(level.rawValue, .list(of: .condition, orOne: true), description) ?? []
                return found.map { (level, $0) }
            })
    }
}
