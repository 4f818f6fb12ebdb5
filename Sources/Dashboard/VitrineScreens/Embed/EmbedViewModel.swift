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
    let wall: VisibleWall

    func transform(input: Void) -> Output {
        let found = wall.outlines.map { _ in wall.boards.first { $0.id == embed.scope.board } }
        return Output(
            alertMessage: found.flatMapLatest(advice).asDriver(onErrorDriveWith: .empty()),
            board: found.map { $0.flatMap { hasOutlivedLink($0) ? nil : $0 } }.distinctUntilChanged { $0 === $1 })
    }

    /// Without a variable that a link has fixed, the board could show what the link was meant to leave out.
    private func hasOutlivedLink(_ board: Board) -> Bool {
        embed.chooser == .link && !Set(embed.choice.values.keys).isSubset(of: board.explorer?.variableNames ?? [])
    }

    private func advice(on board: Board?) -> Observable<String?> {
        guard let board else { return .just("There is no such board.") }
        guard !hasOutlivedLink(board) else { return .just("The board no longer has a variable that this link fixes.") }
        guard let wanted = embed.scope.widgets else { return .just(nil) }
        let ids = Set(wanted.map(WidgetCopy.widgetID))
        return board.widgets.map {
            $0.contains { ids.contains($0.definition.id.value) } ? nil : "The board has no such widget."
        }
    }
}
