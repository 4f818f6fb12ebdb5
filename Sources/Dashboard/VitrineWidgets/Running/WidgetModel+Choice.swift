import VitrineFlow
import VitrineFormats
import VitrineRx
import VitrineSupport

// What follows from the choice and the range that a widget runs for.
extension WidgetModel {
    package var choice: BoardChoice { context.copy?.choice ?? BoardChoice() }
    package var route: Route { choice.added(to: Route(path: ["boards", context.boardID, id])) }

    /// Whether there is a history to draw from, which only the default choice writes.
    public var keepsHistory: Bool { definition.widget.keepsHistory && context.copy?.isRecorded != false }
    package var historyID: String { context.copy?.subject ?? id }

    /// How far back its history is drawn, if that is set.
    public var range: TimeRange? { context.copy?.range ?? definition.ownRange?.value.range(in: context.zone) }

    /// The range that ends now and is that long.
    public func last(_ length: Duration) -> TimeRange { TimeRange(last: length, in: context.zone) }

    /// One of its routes in the API, without a leading slash. `part` may have a query.
    package func address(of part: String, withRange: Bool = true) -> String {
        var choice = choice
        if !withRange { (choice.from, choice.to) = (nil, nil) }
        return "api/widgets/\(id)/\(part)" + (choice.isEmpty ? "" : (part.contains("?") ? "&" : "?") + choice.query)
    }

    /// What its card says of the time that it shows, where that is not what the rest of the board shows.
    func remark(on state: WidgetState) -> String? {
        guard let copy = context.copy, copy.rangeRemark == nil else { return context.copy?.rangeRemark }
        guard let presentation = state.presentation, state.reading.value != nil, !state.isOfRange else { return nil }
        let drawsHistory = definition.widget.plotsRange && presentation.points == nil
        if drawsHistory, definition.widget.keepsHistory, !keepsHistory { return "Not recorded" }
        return copy.range?.isPast == true ? "Now" : nil
    }

    /// Whether that state shows a range that had ended when it was read, so that no later fetch could change it.
    func isOver(_ state: WidgetState) -> Bool {
        guard let range = context.copy?.range, range.isPast, state.isOfRange, state.failure == nil else { return false }
        return state.updatedAt.map { $0 >= range.bounds(at: clock.now()).upperBound } == true
    }

    func keepSourcesFresh() -> any Disposable {
        guard let copy = context.copy else { return feed.keepFresh() }
        let fetching = Observable<Never>.create { [feed] _ in feed.keepFresh() }
        let isWanted = states.map { [weak self] in self?.isOver($0) == false }.asDriver(onErrorJustReturn: false)
        return Disposables.create(
            copy.range?.isPast == true ? isWanted.whileTrue { fetching }.drive() : feed.keepFresh(),
            (isDefault ? feed.keepChoiceFresh?() : nil) ?? Disposables.create())
    }

    /// Call it for each state that has just been presented.
    func noteRange(in state: inout WidgetState) {
        guard let range = context.copy?.range else { return }
        let isFollowed = feed.traits?.followsRange == true
        // With nothing to show, it may be the range that has left no rows.
        let isDated = state.presentation?.isDated ?? (definition.widget.followsDates && state.value != nil)
        state.isOfRange = isFollowed || isDated
        let pace = min(max(range.length(at: clock.now()) / 100, .seconds(1)), .seconds(60))
        state.rangeMovesAt = isDated && !isFollowed && !range.isPast ? clock.now() + pace.milliseconds : nil
    }
}
