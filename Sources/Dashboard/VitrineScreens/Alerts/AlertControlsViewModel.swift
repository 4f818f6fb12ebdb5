import VitrineAlerts
import VitrineFlow
import VitrineRx

/// What an admin can do in the Alerts tab.
struct AlertControlsViewModel: ViewModel {
    struct Input {
        /// An alert's id.
        let acknowledge: Signal<String>
        let acknowledgeAll: Signal<Void>
        /// A silence's id.
        let endSilence: Signal<String>
    }

    struct Output {
        let silences: Driver<[Silence]>
        let toast: Signal<String>
    }

    let alerting: Alerting
    let person: String

    func transform(input: Input) -> Output {
        let work = Signal.merge(
            input.acknowledge.map { alerting.acknowledge(alert: $0, by: person) },
            input.acknowledgeAll.compactMap { alerting.acknowledgeAll(by: person) },
            input.endSilence.map(alerting.silences.end))
        return Output(
            silences: alerting.silences.changes.startWith(()).map { alerting.silences.active }
                .asDriver(onErrorJustReturn: []),
            toast: work.asObservable().flatMap(\.outcome).compactMap(\.complaint).asSignal(onErrorSignalWith: .empty()))
    }
}
