import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

/// How one series differs from the others.
struct SeriesLook: Sendable {
    enum Side: String, CaseIterable { case left, right }

    var color: String?
    var style: ChartContent.Style?
    var side: Side?
    var isBelow: Bool?
    var isStacked: Bool?
    var isDashed: Bool?
    var pile: String?
    /// These three are for a figure.
    var format = NumberFormat()
    var min: Double?
    var max: Double?

    var json: JSON {
        var json = JSONObject()
        (json["color"], json["style"]) = (color.map(JSON.string), style.map { .string($0.rawValue) })
        json["pile"] = pile.map(JSON.string)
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
            isDashed: other.isDashed ?? isDashed, pile: other.pile ?? pile, format: format.overridden(by: other.format),
            min: other.min ?? min, max: other.max ?? max)
    }
}

extension SeriesLook {
    init(ofChart keys: ConfigKeys) {
        color = keys.optional("color", .color, "Their color.")
        style = keys.optional("style", .choice(ChartContent.Style.self), "How they are drawn.")
        side = keys.optional("axis", .choice(Side.self), "The axis that they go by.")
        isBelow = keys.optional("below", .bool, "Whether they are mirrored below zero.")
        isStacked = keys.optional("stack", .bool, "false keeps them out of the chart's stack.")
        pile = keys.optional("pile", .text, "A name for a stack of their own.")
        isDashed = keys.optional("dashed", .bool, "Whether their lines are dashed.")
    }

    init(ofFigure keys: ConfigKeys) {
        (color, format) = (keys.optional("color", .color, "Their color."), NumberFormat(keys))
        format.colors = format.colors ?? color.map(ColorSteps.init(all:))
        min = keys.optional("min", .number, "The start of their scale.")
        max = keys.optional("max", .number, "The end of their scale.")
    }
}

extension Overrides.Outcome where Look == SeriesLook {
    /// Nil if no entry is for it.
    var look: SeriesLook? { looks.isEmpty ? nil : looks.reduce(SeriesLook()) { $0.overridden(by: $1) } }
}

extension Plot {
    /// Without the series that are hidden, and with the names and the looks of the others.
    func applying(_ overrides: Overrides<SeriesLook>) -> Plot {
        guard !overrides.looks.isEmpty, case let all = series else { return self }
        let outcomes = overrides.outcomes(for: all.map(\.name), alsoCalled: givenNames, labels: labels)
        let kept = all.indices.filter { !outcomes[$0].isHidden }
        let names = kept.map { outcomes[$0].name.cut() }.madeUnique
        var plot = with(zip(kept, names).map { all[$0].shown(as: $1) })
        plot.labels = labels.count == all.count ? kept.map { labels[$0] } : []
        plot.endsInNaN = Set(zip(kept, names).filter { endsInNaN.contains(all[$0.0].name) }.map(\.1))
        for (index, name) in zip(kept, names) {
            (plot.looks[name], plot.routes[name]) = (outcomes[index].look, routes[all[index].name] ?? routes[name])
        }
        return plot
    }
}
