import VitrineConfig
import VitrineJSON
import VitrineSupport

/// The `kiosk` section: what every kiosk draws around its boards, and how it sits on its screen.
package struct KioskSettings: Equatable {
    package let hasStrip: Bool
    private let shifts: Bool?
    private let margin: Double?
    private let rotation: Int?

    init(_ keys: ConfigKeys) {
        hasStrip = keys.optional("strip", .bool, "Whether it shows the logo, the worst state and the time.") ?? false
        shifts = keys.optional("shift", .bool, "Whether it drifts by a few pixels against burn-in; true if unset.")
        let share = ConfigValue<Double>.parsed(placeholder: 0, expecting: "a share of the screen from 0% to 15%") {
            Double($0.hasSuffix("%") ? $0.dropLast().stripped : $0).flatMap { (0...15).contains($0) ? $0 : nil }
        }
        margin = keys.optional("margin", share, "What it leaves free at each edge, for a TV that crops; such as 3%.")
        let angle = ConfigValue<Int>.integer(in: 0...270).validated("expected 0, 90, 180 or 270") { $0 % 90 == 0 }
        rotation = keys.optional("rotate", angle, "Degrees by which it is turned clockwise: 90, 180 or 270.")
    }

    /// What the page needs of it, or nil if all that is as usual.
    package var json: JSON? {
        var json = JSONObject()
        json["shift"] = shifts.map(JSON.bool)
        json["margin"] = margin.map { JSON($0) }
        json["rotate"] = rotation.map(JSON.integer)
        return json.isEmpty ? .none : .object(json)
    }
}
