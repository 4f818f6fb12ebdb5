import VitrineFlow
import VitrineRx
import VitrineSupport

/// What an admin tells a paired screen, besides what to play. It takes no Input, since all that is in its record.
struct PairedScreenViewModel: ViewModel {
    struct Output {
        /// Nil once its time is up. Each subscription reads the clock anew.
        let message: Observable<String?>
        let reload: Signal<Void>
    }

    let display: Observable<Display>
    let clock: Clock

    func transform(input: Void) -> Output {
        let reloads = display.map(\.reloads).distinctUntilChanged().skip(1)
        return Output(
            message: display.map(\.message).distinctUntilChanged().flatMapLatest(text),
            reload: reloads.map { _ in }.asSignal(onErrorSignalWith: .empty()))
    }

    private func text(of message: Display.Message?) -> Observable<String?> {
        guard let message, message.end > clock.now() else { return .just(nil) }
        return clock.after(.milliseconds(message.end - clock.now())).map { nil }.startWith(message.text)
    }
}
