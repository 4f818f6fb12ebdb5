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

    let admin: AlertAdmin

    func transform(input: Input) -> Output {
        let work = Signal.merge(
            input.acknowledge.map(admin.acknowledge(alert:)), input.acknowledgeAll.compactMap(admin.acknowledgeAll),
            input.endSilence.map(admin.endSilence))
        let silences = admin.alerting.silences
        return Output(
            silences: silences.changes.startWith(()).map { silences.active }
                .asDriver(onErrorJustReturn: []),
            toast: work.asObservable().flatMap(\.outcome).compactMap(\.complaint).asSignal(onErrorSignalWith: .empty()))
    }
}
