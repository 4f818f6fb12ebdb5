import VitrineSupport

/// The moments, in whole seconds, at which a range query is evaluated. The last is now, so it is never a step behind.
struct StepGrid: Sendable {
    static let mostSteps = 11_000
    private static let usualSteps = 240

    private let start: Int
    private let step: Int
    private let steps: Int

    /// Both lengths are bounded by the configuration.
    init(range: Duration, step: Duration?, endingAt now: Timestamp) {
        let length = Int(range.components.seconds)
        let usualStep = (length + Self.usualSteps - 1) / Self.usualSteps
        self.step = step.map { Int(($0 + .milliseconds(999)).components.seconds) } ?? usualStep
        steps = length / self.step
        start = now / 1000 - steps * self.step
    }

    var parameters: [String] { ["start=\(start)", "end=\(start + steps * step)", "step=\(step)"] }

    var times: [Timestamp] { (0...steps).map { (start + $0 * step) * 1000 } }

    /// The nearest moment's place in ``times``, since some servers move samples onto a grid of their own.
    func index(ofSeconds seconds: Double) -> Int? {
        Int(exactly: ((seconds - Double(start)) / Double(step)).rounded()).flatMap {
            (0...steps).contains($0) ? $0 : nil
        }
    }
}
