import VitrineBoards
import VitrineFlow
import VitrineRx
import VitrineWidgets

/// Follows an embed's board through reloads. It takes no Input, since there is nothing to press.
struct EmbedViewModel: ViewModel {
    struct Output {
        /// Why the frame is empty, if it is.
        let alertMessage: Driver<String?>
        /// For the coordinator.
        let board: Observable<Board?>
    }

    let embed: Embed
    let wall: Wall

    func transform(input: Void) -> Output {
        let board = wall.outline.map { _ in wall.boards.first { $0.id == embed.scope.board } }
            .distinctUntilChanged { $0 === $1 }
        return Output(alertMessage: board.flatMapLatest(advice).asDriver(onErrorDriveWith: .empty()), board: board)
    }

    private func advice(on board: Board?) -> Observable<String?> {
        guard let board else { return .just("There is no such board.") }
        guard let wanted = embed.scope.widgets else { return .just(nil) }
        let ids = Set(wanted.map(WidgetCopy.widgetID))
        return board.widgets.map {
            $0.contains { ids.contains($0.definition.id.value) } ? nil : "The board has no such widget."
        }
    }
}
