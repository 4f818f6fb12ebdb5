import VitrineAlerts
import VitrineFlow
import VitrineRx

/// Every current takeover.
struct TakeoverViewModel: ViewModel {
    struct Input {
        /// A widget's id.
        let acknowledge: Signal<String>
    }

    struct Output {
        let text: Driver<String>
        /// Never empty, so that the last one stays up while the screen leaves.
        let alerts: Driver<[TakeoverAlert]>
        let toast: Signal<String>
        /// Completes when none is left.
        let end: Observable<Never>
    }

    /// It replays.
    let takeovers: Observable<[TakeoverAlert]>
    let alerting: Alerting
    let admin: String?

    func transform(input: Input) -> Output {
        let alerts = takeovers.asDriver(onErrorJustReturn: []).filter { !$0.isEmpty }
        let acknowledgements = input.acknowledge.asObservable()
            .flatMap { id in admin.flatMap { alerting.acknowledge(widget: id, by: $0) }?.outcome ?? .empty() }
        return Output(
            text: alerts.map { $0.map(\.sentence).joined(separator: "\n") }, alerts: alerts,
            toast: acknowledgements.compactMap(\.complaint).asSignal(onErrorSignalWith: .empty()),
            end: takeovers.take(while: { !$0.isEmpty }).ignoreElements())
    }
}
