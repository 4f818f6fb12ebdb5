import VitrineAccess
import VitrineFlow
import VitrineRx
import VitrineSupport

/// What one display shows, and start URLs for it.
struct DisplayDetailViewModel: ViewModel {
    struct Input {
        let isVisible: Driver<Bool>
        let makeStartURL: Signal<Void>
    }

    struct Output {
        let title: Driver<String>
        let report: Driver<DisplayReport>
        /// It holds a credential, which must not be sent again, so it is not state.
        let startRoute: Signal<Route>
        let toast: Signal<String>
    }

    let display: Display
    let displays: Displays
    let admin: Author

    func transform(input: Input) -> Output {
        let startRoutes = input.makeStartURL.asObservable()
            .flatMapFirst { displays.makeStartRoute(for: display, by: admin).outcome }
            .asSignal(onErrorSignalWith: .empty())
        return Output(
            title: displays.follow(display.id).map(\.name).asDriver(onErrorDriveWith: .empty()),
            report: input.isVisible.whileTrue {
                displays.reportChanges.compactMap { displays[display.id].map(displays.report) }
            },
            startRoute: startRoutes.compactMap(\.value), toast: startRoutes.compactMap(\.complaint))
    }
}
