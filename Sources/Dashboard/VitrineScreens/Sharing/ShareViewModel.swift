import VitrineFlow
import VitrineJSON
import VitrineRx

struct ShareViewModel: ViewModel {
    struct Input {
        /// What `POST /api/shares` takes.
        let create: Signal<JSON>
        let revoke: Signal<String>
    }

    struct Output {
        let boards: Driver<[JSON]>
        let links: Driver<[JSON]>
        /// A new link's id and route. It holds the key, so it is not state.
        let created: Signal<JSON>
        let alertMessage: Driver<String?>
    }

    let shares: Shares

    func transform(input: Input) -> Output {
        let creations = input.create.asObservable().flatMapFirst { order in
            shares.make(order).map { ["id": .string($0.share.id), "route": .string($0.route.description)] as JSON }
                .outcome
        }.share()
        let revocations = input.revoke.asObservable().flatMap { shares.revoke($0).outcome }
        let alerts = Observable.merge(creations.map(\.complaint), revocations.map(\.complaint)).startWith(nil)
        let links = shares.credentials.changes.startWith(()).map { shares.all.reversed().map { JSON.object($0.json) } }
        return Output(
            boards: shares.wall.outline.map { _ in boards }.asDriver(onErrorDriveWith: .empty()),
            links: links.asDriver(onErrorDriveWith: .empty()),
            created: creations.compactMap { try? $0.get() }.asSignal(onErrorSignalWith: .empty()),
            alertMessage: alerts.asDriver(onErrorDriveWith: .empty()))
    }

    private var boards: [JSON] {
        let widgets = Dictionary(grouping: shares.wall.widgets, by: \.context.boardID)
        return shares.wall.boards.compactMap { board in
            let choices = (widgets[board.id] ?? []).map { widget -> JSON in
                ["id": .string(widget.id), "title": .string(widget.title(in: widget.state))]
            }
            guard !choices.isEmpty else { return nil }
            return ["id": .string(board.id), "title": .string(board.title.value), "widgets": .array(choices)]
        }
    }
}

extension Single {
    fileprivate var outcome: Observable<Result<Element, any Error>> {
        asObservable().map(Result.success).catch { .just(.failure($0)) }
    }
}

extension Result {
    fileprivate var complaint: String? {
        if case .failure(let error) = self { "\(error)" } else { nil }
    }
}
