import VitrineRx
import VitrineSupport

/// Keeps how late the loop has run a timer, which is how long any viewer would have waited at that moment.
final class LagMeter {
    /// So that no stall falls between two scrapes.
    private static let memory = Duration.seconds(60)

    private let scheduler: any SchedulerType
    /// The oldest is the worst, since a lag is dropped once a later one is as bad.
    private var lags: [(lag: Duration, time: Duration)] = []
    private let disposeBag = DisposeBag()

    init(_ disruptions: Disruptions, scheduler: any SchedulerType) {
        self.scheduler = scheduler
        disruptions.lags.subscribe(with: self) { $0.note($1) }.disposed(by: disposeBag)
    }

    var worst: Duration { lags.first?.lag ?? .zero }

    private func note(_ lag: Duration) {
        let now = scheduler.now
        lags.removeAll { $0.lag <= lag || now - $0.time > Self.memory }
        lags.append((lag, now))
    }
}
