import VitrineRx

/// Measures how late the loop runs a timer, which is how long any viewer would have waited at that moment.
final class LagMeter {
    private static let interval = Duration.milliseconds(250)
    /// A minute's worth, so that no stall falls between two scrapes.
    private static let samplesKept = 240

    private let scheduler: any SchedulerType
    private var samples: [Duration] = []

    init(scheduler: any SchedulerType) {
        self.scheduler = scheduler
        measure()
    }

    var worst: Duration { samples.max() ?? .zero }

    private func measure() {
        let due = scheduler.now + Self.interval
        _ = scheduler.schedule(after: Self.interval) { [weak self] in
            guard let self else { return }
            if samples.count == Self.samplesKept { samples.removeFirst() }
            samples.append(max(scheduler.now - due, .zero))
            measure()
        }
    }
}
