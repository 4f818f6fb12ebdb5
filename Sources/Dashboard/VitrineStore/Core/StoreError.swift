/// Why storage refused something, in words for whoever asked.
package struct StoreError: Error, Equatable, CustomStringConvertible {
    package enum Kind: Sendable {
        /// One value is past its limit.
        case tooLarge
        /// There is no room: on the disk, or within the limits on pushed data.
        case full
        /// Storage cannot be opened or reached.
        case unavailable
        /// It was sent and no answer came, so it may or may not have been done.
        case unconfirmed
    }

    package let kind: Kind
    package let description: String

    package init(_ kind: Kind, _ description: String) {
        self.kind = kind
        self.description = description
    }
}
