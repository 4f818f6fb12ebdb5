import VitrineConfig
import VitrineJSON

/// One axis of figures: how they are written, how far it reaches, and what is marked on it.
struct Scale: Sendable {
    /// A line or a band that judges nothing.
    struct Guide {
        let from: Double
        let to: Double?
        let color: String?
        let title: String?
    }

    enum Spacing: String, CaseIterable { case linear, log }
    enum Marking: String, CaseIterable { case lines, bands, hidden }

    var format: NumberFormat
    var min: Double?
    var max: Double?
    var thresholds = Thresholds.none
    /// Where they are not its thresholds'.
    var zones: [LevelZone]?
    private(set) var softMin: Double?
    private(set) var softMax: Double?
    private(set) var spacing: Spacing?
    private(set) var marking: Marking?
    private(set) var guides: [Guide] = []

    var json: JSONObject {
        var json: JSONObject = ["format": format.json, "min": JSON(min), "max": JSON(max), "marks": thresholds.marks]
        let zones = zones ?? thresholds.zones
        if !zones.isEmpty { json["zones"] = .array(zones.map(\.json)) }
        (json["softMin"], json["softMax"]) = (softMin.map(JSON.number), softMax.map(JSON.number))
        if spacing == .log { json["isLog"] = true }
        json["marking"] = marking.map { .string($0.rawValue) }
        guard !guides.isEmpty else { return json }
        json["guides"] = .array(
            guides.map {
                ["from": .number($0.from), "to": JSON($0.to), "color": JSON($0.color), "title": JSON($0.title)]
            })
        return json
    }
}

extension Scale {
    init(_ keys: ConfigKeys) {
        min = keys.optional("min", .number, "The bottom of the scale.")
        max = keys.optional("max", .number, "The top of the scale.")
        softMin = keys.optional("soft-min", .number, "The scale reaches at least this far down.")
        softMax = keys.optional("soft-max", .number, "The scale reaches at least this far up.")
        spacing = keys.optional("scale", .choice(Spacing.self), "Whether the scale is linear or logarithmic.")
        format = NumberFormat(keys)
        thresholds = Thresholds(keys)
        marking = keys.optional("thresholds", .choice(Marking.self), "How warning and critical are drawn.")
        guides = keys.optional("guides", .list(of: .section(Guide.init)), "Lines and bands that judge nothing.") ?? []
        if let min, let max, min >= max { keys.reject("max", "max must be greater than min") }
        for (key, end) in [("min", min), ("max", max)] where spacing == .log && end ?? 1 <= 0 {
            keys.reject(key, "a logarithmic scale has only figures above zero")
        }
    }
}

extension Scale.Guide {
    fileprivate init(_ keys: ConfigKeys) {
        from = keys.required("at", .number, "Where the line is, or the band begins.")
        to = keys.optional("to", .number, "Where the band ends.")
        color = keys.optional("color", .color, "Its color.")
        title = keys.optional("title", .text, "Its label.")
    }
}
