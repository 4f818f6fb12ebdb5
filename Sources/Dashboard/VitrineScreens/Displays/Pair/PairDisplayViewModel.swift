import VitrineAccess
import VitrineBoards
import VitrineFlow
import VitrineRx

/// Makes a display of the screen that shows a code.
struct PairDisplayViewModel: ViewModel {
    struct Input {
        /// A form that could not be read is an alert, like any other failure.
        let submit: Signal<Result<DisplayForm, any Error>>
    }

    struct Output {
        let playlists: Driver<[String]>
        let alertMessage: Driver<String?>
        /// For the coordinator.
        let paired: Signal<Display>
    }

    let displays: Displays
    let wall: Wall
    let admin: Author

    func transform(input: Input) -> Output {
        let attempts = input.submit.asObservable()
            .flatMapFirst { form in Single.deferred { displays.add(try form.get(), by: admin) }.outcome }
            .asSignal(onErrorSignalWith: .empty())
        let complaints = attempts.compactMap(\.complaint).map(String?.some)
        return Output(
            playlists: wall.outline.asDriver().map(\.playlistNames),
            alertMessage: complaints.asDriver(onErrorJustReturn: nil).startWith(nil),
            paired: attempts.compactMap(\.value))
    }
}
