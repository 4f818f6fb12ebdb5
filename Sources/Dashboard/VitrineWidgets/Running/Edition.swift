/// Names one reading of a value, so that questions about it can be compared without comparing it.
struct Edition: Hashable, Sendable {
    private let number = UInt64.random(in: .min ... .max)
}
