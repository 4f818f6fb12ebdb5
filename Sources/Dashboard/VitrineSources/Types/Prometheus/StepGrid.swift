import VitrineSupport

/// The moments, in whole seconds, at which a range query is evaluated.
struct StepGrid: Equatable, Sendable {
    static let mostSteps = 11_000
    private static let usualSteps = 240
    /// In seconds: how late a sample may come, and still be seen at once.
    private static let longestOverlap = 300

    private var start: Int
    let step: Int
    private var steps: Int
    /// How many seconds the moments before the last are late, to meet a server's own grid.
    private var shift = 0

    /// Both lengths are in seconds.
    init(length: Int, step: Int?, endingAt now: Timestamp) {
        self.step = step ?? (length + Self.usualSteps - 1) / Self.usualSteps
        steps = length / self.step
        start = now / 1000 - steps * self.step
    }

    var end: Int { start + steps * step }

    /// The same, moved back onto multiples of its step, where it meets the grids of earlier fetches.
    var aligned: StepGrid {
        var grid = self
        grid.start -= (start % step + step) % step
        return grid
    }

    /// Only its end.
    var lastMoment: StepGrid { StepGrid(length: 0, step: step, endingAt: end * 1000) }

    /// Its end, from a tenth of the range before that of `earlier`. Nil unless it continues that one, and saves anything.
    func tail(after earlier: StepGrid) -> StepGrid? {
        let from = earlier.end - max(min(steps / 10, Self.longestOverlap / step), 2) * step
        guard step == earlier.step, earlier.start <= start, earlier.end <= end, start < from else { return nil }
        var tail = self
        (tail.start, tail.steps) = (from, (end - from) / step)
        return tail
    }

    var parameters: [String] { ["start=\(start)", "end=\(end)", "step=\(step)"] }

    var times: [Timestamp] { (0..<steps).map { (start + shift + $0 * step) * 1000 } + [end * 1000] }

    var isShifted: Bool { shift != 0 }

    /// Whether a server with a grid of its own could be a minute or more behind.
    var isCoarse: Bool { step >= 60 }

    /// The grid on which a sample of that time lies. It still ends now.
    func shifted(toMeet seconds: Double) -> StepGrid {
        guard let distance = Int(exactly: (seconds - Double(start)).rounded()) else { return self }
        var grid = self
        grid.shift = (distance % step + step) % step
        return grid
    }

    /// The nearest moment's place in ``times``. A shifted grid has no sample for now, and none from after it counts.
    func index(ofSeconds seconds: Double) -> Int? {
        Int(exactly: ((seconds - Double(start + shift)) / Double(step)).rounded()).flatMap {
            (0..<(isShifted ? steps : steps + 1)).contains($0) ? $0 : nil
        }
    }
}
