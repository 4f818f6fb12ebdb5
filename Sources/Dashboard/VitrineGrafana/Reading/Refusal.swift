/// Why a dashboard, a panel or a variable cannot be shown at all, as a lower-case phrase.
package struct Refusal: Error, Equatable, CustomStringConvertible {
    package let description: String

    package init(_ description: String) { self.description = description }
}
