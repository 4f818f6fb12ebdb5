import VitrineRx
import VitrineWidgets

/// The wall's side of one of the file's boards, which a reload may turn from a list of widgets into an explorable one.
final class RunningBoard {
    let board: Board
    private var listed: [WidgetModel] = []
    private let published = BehaviorRelay<[WidgetModel]>(value: [])
    private var hasChangedKind = false

    init(_ definition: BoardDefinition) {
        board = Board(id: definition.id.value, title: definition.title, widgets: published.asObservable()) { count in
            count > 0 ? nil : ["text": "This board has no widgets yet. Add some to its file.", "command": nil]
        }
    }

    var widgets: [WidgetModel] { board.explorer?.defaults.widgets.value ?? listed }

    func list(_ widgets: [WidgetModel]) {
        board.explorer?.defaults.stop()
        (hasChangedKind, board.explorer, listed) = (board.explorer != nil, nil, widgets)
    }

    func explore(_ definition: ExplorableBoard, in context: WidgetContext, _ lists: OptionLists, _ maker: WidgetMaker) {
        (hasChangedKind, listed) = (board.explorer == nil, [])
        board.explorer?.apply(definition, in: context)
        board.explorer = board.explorer ?? Explorer(definition, in: context, lists: lists, maker: maker)
    }

    /// Tells its viewers, if there is anything to tell.
    func publish() {
        guard hasChangedKind || !published.value.elementsEqual(widgets, by: ===) else { return }
        hasChangedKind = false
        published.accept(widgets)
    }
}
