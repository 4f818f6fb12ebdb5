import VitrineFlow
import VitrineJSON

/// A screen's size in CSS pixels, and how many of its own pixels make one of those.
struct Resolution: Codable, Equatable {
    let width: Int
    let height: Int
    let scale: Double

    init(_ json: JSON) throws {
        (width, height, scale) = (json["width"]?.int ?? 0, json["height"]?.int ?? 0, json["scale"]?.double ?? 1)
        guard [width, height].allSatisfy((1...32_768).contains), (0.1...16).contains(scale) else {
            throw WrongValue(expected: #"{"width", "height"} in pixels"#)
        }
    }
}
