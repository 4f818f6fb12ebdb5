import VitrineConfig
import VitrineFormats
import VitrineSupport

/// The `colors` key: a colour for each stretch of figures. Unlike a threshold, it judges nothing.
struct ColorSteps: Equatable, Sendable {
    private struct Start: Equatable {
        let number: Double
        /// Whether that is a percentage of the way from `min` to `max`.
        let isShare: Bool
    }

    private struct Step: Equatable {
        let start: Start
        let color: String
    }

    private let base: String?
    private var steps: [Step] = []
    private var min: Double?
    private var max: Double?

    init(all color: String) { base = color }

    init(_ keys: ConfigKeys) {
        base = keys.optional("base", .color, "The color of the figures below every step.")
        let start = ConfigValue<String>.text.validated("expected a figure, or a share such as 80%") {
            Self.start($0) != nil
        }
        let given = keys.optional(
            "from", .map(of: .color, keys: start), "The color from each figure, or share, upwards.")
        steps = (given ?? []).compactMap { entry in Self.start(entry.name).map { Step(start: $0, color: entry.value) } }
        min = keys.optional("min", .number, "The figure that is 0%; the least of the data if unset.")
        max = keys.optional("max", .number, "The figure that is 100%; the greatest of the data if unset.")
    }

    /// The highest step comes first, since the first that applies counts.
    var mappings: [Mapping] {
        let placed = steps.compactMap { step in figure(at: step.start).map { (from: $0, color: step.color) } }
        let all = [base].compactMap(\.self).map { (from: -Double.infinity, color: $0) } + placed
        return all.sorted { $0.from < $1.from }.reversed().map {
            Mapping(match: .numbers([$0.from ... .infinity]), color: $0.color)
        }
    }

    /// With the ends that the file leaves open taken from those columns.
    func spanning(_ columns: [Column]) -> ColorSteps {
        guard min == nil || max == nil, steps.contains(where: \.start.isShare) else { return self }
        let numbers = columns.lazy.flatMap { $0.cells.lazy.compactMap(\.number) }
        var spanning = self
        (spanning.min, spanning.max) = (min ?? numbers.min(), max ?? numbers.max())
        return spanning
    }

    private func figure(at start: Start) -> Double? {
        guard start.isShare else { return start.number }
        guard let min, let max else { return nil }
        // Where all figures are the same, they are at 0%.
        guard max > min else { return start.number <= 0 ? -.infinity : nil }
        let figure = min + (max - min) * start.number / 100
        return figure.isFinite ? figure : nil
    }

    private static func start(_ text: String) -> Start? {
        let isShare = text.hasSuffix("%")
        return text.dropLast(isShare ? 1 : 0).stripped.plainNumber.map { Start(number: $0, isShare: isShare) }
    }
}
