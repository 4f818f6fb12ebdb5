import VitrineConfig
import VitrineJSON
import VitrineRx
import VitrineStore

/// A kind of widget, with the options that the file gave it. One that is its own `Presenter` needs nothing more.
package protocol Widget {
    var presenter: any Presenter { get }
    var defaultSize: WidgetSize { get }
    var takesSource: Bool { get }
    /// Sources that it names under keys of its own. Their values arrive together, as `{"checks": [...]}`.
    var sources: [SourceReference] { get }
    /// One for each of those.
    var checks: [CheckEntry] { get }
    /// The value to show until one is fetched or pushed.
    var standingValue: JSON? { get }
    /// Whether its level depends on its figures, so that its source is polled with no viewer.
    var isJudged: Bool { get }
    /// Whether its measures are recorded.
    var keepsHistory: Bool { get }
    /// Whether it shows figures. A click then opens the larger view, and having none is a fault.
    var showsFigures: Bool { get }
    /// Whether an empty value is good news, as an empty list of alerts is.
    var isWellWhenEmpty: Bool { get }
    /// Whether its page offers its data as a file.
    var offersDownload: Bool { get }
    /// Whether a source that can give points across a board's range is asked for them, rather than for one figure.
    var plotsRange: Bool { get }
    /// Whether a range leaves out the rows that are dated outside it.
    var followsDates: Bool { get }
    /// Whether its rows or series can open another board.
    var linksRows: Bool { get }
    /// Whether each of its rows has a screen of its own, to which its page links.
    var opensRows: Bool { get }
    /// Whether its rows can have buttons.
    var offersRows: Bool { get }
    /// The action that it is a button for.
    var ownAction: ActionOffer? { get }
    /// The pushed ids whose events it marks.
    var eventIDs: [String] { get }
    /// Why it cannot have a `range` on a board that has none. Nil if it can.
    var faultOfOwnRange: String? { get }
    /// What its history adds to its content, for the page and for monitors alike.
    func amendments(from model: WidgetModel) -> Observable<Amendment>?
    /// The part of its history that belongs to its data, since it is drawn.
    func drawnPast(of model: WidgetModel) -> Single<[HistorySeries]>
    /// The states that its page shows.
    func states(of model: WidgetModel) -> Observable<WidgetState>
    /// A widget with per-viewer state or a screen of its own supplies its own.
    var screens: any WidgetScreens { get }
}

package typealias Amendment = (any WidgetContent) -> any WidgetContent

extension Widget {
    package var defaultSize: WidgetSize { WidgetSize(columns: 1, rows: 1) }
    package var takesSource: Bool { true }
    package var sources: [SourceReference] { [] }
    package var checks: [CheckEntry] { [] }
    package var standingValue: JSON? { nil }
    package var isJudged: Bool { false }
    package var keepsHistory: Bool { false }
    package var showsFigures: Bool { false }
    package var isWellWhenEmpty: Bool { false }
    package var offersDownload: Bool { false }
    package var plotsRange: Bool { false }
    package var followsDates: Bool { false }
    package var linksRows: Bool { false }
    package var opensRows: Bool { false }
    package var offersRows: Bool { false }
    package var ownAction: ActionOffer? { nil }
    package var eventIDs: [String] { [] }
    package var faultOfOwnRange: String? { "it takes the place of the board's range, and this board has none" }
    package func amendments(from model: WidgetModel) -> Observable<Amendment>? { nil }
    package func drawnPast(of model: WidgetModel) -> Single<[HistorySeries]> { .just([]) }
    package func states(of model: WidgetModel) -> Observable<WidgetState> { model.states }
    package var screens: any WidgetScreens { SharedScreens() }
}

extension Widget where Self: Presenter {
    package var presenter: any Presenter { self }
}

/// A widget with a `points` Output.
protocol PlottingWidget: Widget {
    /// What its `figures` Output says of each series.
    var legendFigures: [Reducer] { get }

    func points(of model: WidgetModel) -> Observable<[ChartPoint]>?
}

extension PlottingWidget {
    var legendFigures: [Reducer] { [] }
}

extension ConfigKeys {
    var caption: String? { optional("caption", .text.takingVariables(.prose), "A line beneath it.") }

    var eventIDs: [String] {
        optional("events", .list(of: .identifier, orOne: true), "Ids whose every push is marked, such as deploys.")
            ?? []
    }

    var keepsHistory: Bool {
        optional("history", .bool, "Whether to record it, which keeps its source polling with no viewer.") ?? true
    }
}
