import VitrineAlerts
import VitrineFlow
import VitrineJSON
import VitrineRx

/// Sets a silence.
struct SilenceViewModel: ViewModel {
    struct Input {
        /// As the API takes it.
        let submit: Signal<JSON>
    }

    struct Output {
        let alertMessage: Driver<String?>
        /// For the coordinator.
        let receipt: Signal<String>
    }

    let admin: AlertAdmin

    func transform(input: Input) -> Output {
        let attempts = input.submit.asObservable().flatMapFirst { admin.silence($0).outcome }
            .asSignal(onErrorSignalWith: .empty())
        return Output(
            alertMessage: attempts.map(\.complaint).asDriver(onErrorJustReturn: nil).startWith(nil),
            receipt: attempts.compactMap(\.value).map(Silence.receipt))
    }
}
