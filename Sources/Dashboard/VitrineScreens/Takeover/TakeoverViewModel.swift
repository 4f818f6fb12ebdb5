import VitrineAlerts
import VitrineFlow
import VitrineRx

/// Some of the current takeovers, computed once for all who see them.
struct TakeoverViewModel: ViewModel {
    struct Output {
        let text: Driver<String>
        /// Never empty, so that the last one stays up while the screen leaves.
        let alerts: Driver<[TakeoverAlert]>
    }

    let takeovers: Observable<[TakeoverAlert]>

    func transform(input: Void) -> Output {
        let alerts = takeovers.asDriver(onErrorJustReturn: []).filter { !$0.isEmpty }
        return Output(text: alerts.map { $0.map(\.sentence).joined(separator: "\n") }, alerts: alerts)
    }
}
