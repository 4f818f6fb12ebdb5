import VitrineJSON
import VitrineSupport

/// One value of a ``Column``.
public enum Cell: Hashable, Sendable {
    /// The row has no value.
    case missing
    /// The series has no row at this place, though another series has.
    case absent
    case number(Double)
    case text(String)
    case boolean(Bool)
    case time(Timestamp)
    case date(CalendarDay)

    /// A number, or missing.
    public init(_ number: Double?) { self = number.map(Cell.number) ?? .missing }
    /// Text, or missing.
    public init(_ text: String?) { self = text.map(Cell.text) ?? .missing }

    /// Whether it holds nothing.
    public var isBlank: Bool { self == .missing || self == .absent }

    /// Nil unless it is one.
    public var number: Double? {
        if case .number(let number) = self { number } else { nil }
    }

    /// Nil unless it is text.
    public var text: String? {
        if case .text(let text) = self { text } else { nil }
    }

    /// Its place along an axis. That of a date is its midnight in UTC.
    package var position: Double? {
        switch self {
        case .number(let number): number
        case .time(let time): Double(time)
        case .date(let day): Double(day.start)
        default: nil
        }
    }

    /// A time is in milliseconds, and a date is text.
    public var json: JSON {
        switch self {
        case .missing, .absent: .null
        case .number(let number): .number(number)
        case .text(let text): .string(text)
        case .boolean(let truth): .bool(truth)
        case .time(let time): .integer(time)
        case .date(let day): .string(day.description)
        }
    }
}
