/// The errors that operators and subjects raise themselves.
public enum RxError: Error {
    /// `timeout` waited in vain.
    case timeout
    /// `asSingle` or `single` saw the sequence complete without an element.
    case noElements
    /// `asSingle`, `asMaybe` or `single` saw a second element.
    case moreThanOneElement

    /// `element(at:)` saw the sequence complete too soon.
    public static var argumentOutOfRange: Other { Other(description: "argumentOutOfRange") }

    /// For an error without a known cause. No operator raises it.
    public static var unknown: Other { Other(description: "unknown") }

    /// One that is a case in RxSwift. Here a new case would break every exhaustive `switch` over `RxError`.
    public struct Other: Error, Equatable, CustomStringConvertible {
        /// Its name.
        public let description: String

        /// Lets it stand in a `catch` or a `case`.
        public static func ~= (pattern: Other, error: any Error) -> Bool { error as? Other == pattern }
    }
}
