import VitrineConfig
import VitrineFormats
import VitrineSupport

/// The range that a widget keeps in place of its board's.
package enum OwnRange {
    case timeless
    case last(Duration)
    /// From such as `now/d` up to now.
    case since(String)

    package func range(in zone: Zone) -> TimeRange? {
        switch self {
        case .timeless: nil
        case .last(let length): TimeRange(last: length, in: zone)
        case .since(let start): try? TimeRange(from: start, to: "now", in: zone)
        }
    }

    /// What its card says of it.
    package var remark: String {
        guard case .since(let start) = self else { return range(in: .utc)?.title ?? "No range" }
        return range(in: .utc)?.title ?? "Since \(start)"
    }
}

extension ConfigValue where Value == OwnRange {
    static var ownRange: Self {
        parsed(placeholder: .timeless, expecting: "none, a duration such as 1h or 7d, or a start such as now/d") {
            text in
            if let length = Duration(written: text) { return length > .zero ? .last(length) : nil }
            if text.hasPrefix("now"), OwnRange.since(text).range(in: .utc) != nil { return .since(text) }
            return text == "none" ? .timeless : nil
        }
    }
}

extension ConfigValue where Value == String {
    static var shift: Self {
        parsed(placeholder: "1d", expecting: "a time such as 1h, 1w or 1d/d") { text in
            TimeRange(last: .zero, in: .utc).shifted(by: text).map { _ in text }
        }
    }
}
