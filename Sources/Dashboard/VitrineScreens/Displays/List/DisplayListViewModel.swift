import VitrineFlow
import VitrineRx
import VitrineSupport

/// Every paired display, and what it shows.
struct DisplayListViewModel: ViewModel {
    struct Input {
        let isVisible: Driver<Bool>
        /// A display's id or name.
        let select: Signal<String>
    }

    struct Output {
        let displays: Driver<[DisplayReport]>
        /// For the coordinator.
        let selection: Signal<Display>
    }

    let displays: Displays

    func transform(input: Input) -> Output {
        Output(
            displays: input.isVisible.whileTrue { displays.reportChanges.map { displays.all.map(displays.report) } },
            selection: input.select.compactMap(displays.find))
    }
}
