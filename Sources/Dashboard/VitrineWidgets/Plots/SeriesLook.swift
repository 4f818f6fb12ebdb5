import VitrineConfig
import VitrineJSON

/// How one series differs from the others.
struct SeriesLook: Sendable {
    enum Side: String, CaseIterable { case left, right }

    var color: String?
    var style: ChartContent.Style?
    var side: Side?
    var isBelow: Bool?
    var isStacked: Bool?
    var isDashed: Bool?

    var json: JSON {
        var json = JSONObject()
        (json["color"], json["style"]) = (color.map(JSON.string), style.map { .string($0.rawValue) })
        let flags =
            ["isRight": side == .right, "isBelow": isBelow, "isApart": isStacked == false, "isDashed": isDashed]
            as KeyValuePairs
        for (name, isSet) in flags where isSet == true { json[name] = true }
        return .object(json)
    }

    fileprivate func overridden(by other: SeriesLook) -> SeriesLook {
        SeriesLook(
            color: other.color ?? color, style: other.style ?? style, side: other.side ?? side,
            isBelow: other.isBelow ?? isBelow, isStacked: other.isStacked ?? isStacked,
            isDashed: other.isDashed ?? isDashed)
    }
}

/// The `overrides` key: looks for the series of some name or pattern. A later one wins.
struct Overrides: Sendable {
    private struct Entry {
        let name: String?
        let pattern: String?
        var look = SeriesLook()
    }

    private let entries: [Entry]

    var usesRightAxis: Bool { entries.contains { $0.look.side == .right } }

    /// Only a chart has more to change than the colour.
    init(_ keys: ConfigKeys, ofChart: Bool) {
        let entry = ConfigValue<Entry>.section { keys in
            var entry = Entry(
                name: keys.optional("name", .text.takingVariables(.prose), "The series that it is for."),
                pattern: keys.optional("pattern", .pattern, "A regular expression that is found in their names."))
            if keys.has("name") == keys.has("pattern") { keys.reject("give either \"name\" or \"pattern\"") }
            entry.look.color = keys.optional("color", .color, "Their color.")
            guard ofChart else { return entry }
            entry.look.style = keys.optional("style", .choice(ChartContent.Style.self), "How they are drawn.")
            entry.look.side = keys.optional("axis", .choice(SeriesLook.Side.self), "The axis that they go by.")
            entry.look.isBelow = keys.optional("below", .bool, "Whether they are mirrored below zero.")
            entry.look.isStacked = keys.optional("stack", .bool, "false keeps them out of the chart's stack.")
            entry.look.isDashed = keys.optional("dashed", .bool, "Whether their lines are dashed.")
            return entry
        }
        entries = keys.optional("overrides", .list(of: entry), "Looks of their own for some series.") ?? []
    }

    /// By name, for those that have one.
    func looks(of names: [String]) -> [String: SeriesLook] {
        var looks: [String: SeriesLook] = [:]
        for entry in entries {
            let pattern = entry.pattern.flatMap { try? Regex($0) }
            for name in names where name == entry.name || pattern.map(name.contains) == true {
                looks[name] = looks[name, default: SeriesLook()].overridden(by: entry.look)
            }
        }
        return looks
    }
}
