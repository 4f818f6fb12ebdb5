import VitrineAccess
import VitrineFlow
import VitrineRx
import VitrineSupport

/// The links that exist, and what a new one can be made of.
struct ShareViewModel: ViewModel {
    struct Input {
        /// An order that could not be read is an alert in the dialog, like any other failure.
        let create: Signal<Result<ShareOrder, any Error>>
        let revoke: Signal<String>
    }

    struct Output {
        let boards: Driver<[ShareChoice]>
        /// Newest first.
        let links: Driver<[Share]>
        /// It holds the key, so it is not state.
        let created: Signal<NewShare>
        let alertMessage: Driver<String?>
    }

    let shares: Shares
    let admin: Author

    func transform(input: Input) -> Output {
        let creations = input.create.asObservable()
            .flatMapFirst { order in Single.deferred { shares.make(try order.get(), by: admin) }.outcome }.share()
        let revocations = input.revoke.asObservable().flatMap { shares.revoke($0, by: admin).outcome }
        let alerts = Observable.merge(creations.map(\.complaint), revocations.map(\.complaint)).startWith(nil)
        let links = shares.credentials.changes.startWith(()).map { Array(shares.all.reversed()) }
        return Output(
            boards: shares.wall.outline.map { _ in boards }.asDriver(onErrorDriveWith: .empty()),
            links: links.asDriver(onErrorDriveWith: .empty()),
            created: creations.compactMap(\.value).asSignal(onErrorSignalWith: .empty()),
            alertMessage: alerts.asDriver(onErrorDriveWith: .empty()))
    }

    private var boards: [ShareChoice] {
        let widgets = Dictionary(grouping: shares.wall.widgets, by: \.context.boardID)
        return shares.wall.boards.compactMap { board in
            widgets[board.id].map { widgets in
                let each = widgets.map { (id: $0.definition.id.value, title: $0.title(in: $0.state)) }
                return ShareChoice(
                    id: board.id, title: board.title.value, widgets: each.uniqued(by: \.id),
                    hasChoices: board.explorer.map { $0.hasRange || !$0.variableNames.isEmpty } ?? false)
            }
        }
    }
}
