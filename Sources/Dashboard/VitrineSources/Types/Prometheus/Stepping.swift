import VitrineConfig

/// The keys that say how a query follows a board's range. A source has them, and each of its `queries` may differ.
struct Stepping: Sendable {
    private static let usualPoints = 500

    private(set) var step: Located<Duration>?
    private(set) var isInstant: Bool?
    private var least: Duration?
    private var factor: Int?
    private var points: Int?

    init(_ keys: ConfigKeys) {
        step = keys.optional(
            "step", .located(.queryStep), "The time between a range's points; in a board's range, the least.")
        least = keys.optional("least-step", .queryStep, "The same least, where samples come more often than that.")
        factor = keys.optional("step-factor", .integer(in: 1...100), "Makes the step that many times as long.")
        points = keys.optional(
            "points", .integer(in: 1...StepGrid.mostSteps), "About how many points a board's range gets; 500 if unset.")
        isInstant = keys.optional("instant", .bool, "Whether a chart gets only the end of the board's range.")
    }

    func filled(from other: Stepping) -> Stepping {
        var own = self
        (own.step, own.least, own.factor) = (step ?? other.step, least ?? other.least, factor ?? other.factor)
        (own.points, own.isInstant) = (points ?? other.points, isInstant ?? other.isInstant)
        return own
    }

    /// For a board's range of that many seconds, as Grafana works it out.
    func timing(across length: Int, scrape: Int) -> QueryTiming {
        let own = step?.value.wholeSeconds
        let rounded = Duration.seconds(length).roundStep(for: points ?? Self.usualPoints).wholeSeconds
        let interval = max(rounded, own ?? least?.wholeSeconds ?? scrape)
        let allowed = max(interval, (length + StepGrid.mostSteps - 1) / StepGrid.mostSteps)
        return QueryTiming(range: length, step: allowed * (factor ?? 1), interval: interval, scrape: own ?? scrape)
    }
}

extension Duration {
    /// Each round step in seconds, with the longest that is rounded to it. Grafana's are the same.
    private static let roundSteps: [(longest: Double, step: Int)] = [
        (1.5, 1), (3.5, 2), (7.5, 5), (12.5, 10), (17.5, 15), (25, 20), (45, 30), (90, 60), (210, 120), (450, 300),
        (750, 600), (1050, 900), (1500, 1200), (2700, 1800), (5400, 3600), (9000, 7200), (16_200, 10_800),
        (32_400, 21_600), (86_400, 43_200), (604_800, 86_400), (1_814_400, 604_800), (3_628_800, 2_592_000),
    ]

    /// The round step that gives about that many points across this length.
    package func roundStep(for points: Int) -> Duration {
        let exact = self / .seconds(points)
        return .seconds(Self.roundSteps.first { exact <= $0.longest }?.step ?? 31_536_000)
    }
}
