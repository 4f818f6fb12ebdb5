import VitrineStore

/// What a series comes to over all its figures. Those that are missing do not count.
struct Tally: Sendable {
    private(set) var first: Double?
    private(set) var last: Double?
    private(set) var min: Double?
    private(set) var max: Double?
    private(set) var sum: Double?
    private(set) var mean: Double?
    private(set) var increase: Double?
    private(set) var count: Int

    init(_ numbers: [Double]) {
        (first, last, min, max, count) = (numbers.first, numbers.last, numbers.min(), numbers.max(), numbers.count)
        guard !numbers.isEmpty else { return }
        increase = zip(numbers, numbers.dropFirst()).reduce(0) { $0 + Self.gain(from: $1.0, to: $1.1) }
        let total = Self.total(of: numbers)
        sum = total.isFinite ? total : nil
        mean = sum.map { $0 / Double(count) } ?? Self.total(of: numbers.map { $0 / Double(count) })
    }

    /// `extra` follows them out of step. It overlaps the last, as a second `increase(x[1h])` in one hour does, so it is
    /// not added to them.
    init(_ numbers: [Double], extra: Double?) {
        self.init(numbers.isEmpty ? [extra].compactMap(\.self) : numbers)
        guard let extra else { return }
        increase = increase.map { $0 + Self.gain(from: last ?? extra, to: extra) }
        (last, min, max) = (extra, Swift.min(min ?? extra, extra), Swift.max(max ?? extra, extra))
    }

    /// Of figures that were thinned to their extremes. Only their summaries know the sum and the mean.
    init(extremes: [Double], summaries: [HistoryPoint]) {
        self.init(extremes)
        count = summaries.reduce(0) { $0 + $1.count }
        let total = Self.total(of: summaries.map { $0.mean * Double($0.count) })
        sum = count > 0 && total.isFinite ? total : nil
        mean = count > 0 ? Self.total(of: summaries.map { $0.mean * (Double($0.count) / Double(count)) }) : nil
    }

    /// A counter that falls has started again from zero.
    private static func gain(from before: Double, to after: Double) -> Double {
        after < before ? after : after - before
    }

    /// Keeps what each addition rounds away, so that ten times 0.1 is 1.
    private static func total(of numbers: [Double]) -> Double {
        var (sum, lost) = (0.0, 0.0)
        for number in numbers {
            let next = sum + number
            lost += abs(sum) >= abs(number) ? sum - next + number : number - next + sum
            sum = next
        }
        return sum + lost
    }
}

extension [Double] {
    /// Whether the last of a query's times is less than a step after the one before, as its point for now is.
    var endsOutOfStep: Bool { count > 2 && self[count - 1] - self[count - 2] < self[count - 2] - self[count - 3] }
}
