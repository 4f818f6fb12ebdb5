import VitrineConfig
import VitrineJSON
import VitrineRx
import VitrineStore

/// A kind of widget, with the options that the file gave it. One that is its own `Presenter` needs nothing more.
public protocol Widget {
    /// What reads and judges its values.
    var presenter: any Presenter { get }
    /// Its size unless the file gives one.
    var defaultSize: WidgetSize { get }
    /// Whether it has the key `source`, and shows what is pushed to it without one.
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

/// Makes other content of a widget's content.
public typealias Amendment = (any WidgetContent) -> any WidgetContent

extension Widget {
    /// One cell.
    public var defaultSize: WidgetSize { WidgetSize(columns: 1, rows: 1) }
    /// True.
    public var takesSource: Bool { true }
    /// None.
    public var sources: [SourceReference] { [] }
    /// None.
    public var checks: [CheckEntry] { [] }
    /// None.
    public var standingValue: JSON? { nil }
    /// False.
    public var isJudged: Bool { false }
    /// False.
    public var keepsHistory: Bool { false }
    /// False.
    public var showsFigures: Bool { false }
    /// False.
    public var isWellWhenEmpty: Bool { false }
    /// False.
    public var offersDownload: Bool { false }
    /// False.
    public var plotsRange: Bool { false }
    /// False.
    public var followsDates: Bool { false }
    /// False.
    public var linksRows: Bool { false }
    /// False.
    public var opensRows: Bool { false }
    /// False.
    public var offersRows: Bool { false }
    /// None.
    public var ownAction: ActionOffer? { nil }
    /// None.
    public var eventIDs: [String] { [] }
    /// It can have a range only in place of its board's.
    public var faultOfOwnRange: String? { "it takes the place of the board's range, and this board has none" }
    /// None.
    public func amendments(from model: WidgetModel) -> Observable<Amendment>? { nil }
    /// None.
    public func drawnPast(of model: WidgetModel) -> Single<[HistorySeries]> { .just([]) }
    /// The model's own.
    public func states(of model: WidgetModel) -> Observable<WidgetState> { model.states }
    /// The scene that all viewers share.
    public var screens: any WidgetScreens { SharedScreens() }
}

extension Widget where Self: Presenter {
    /// Itself.
    public var presenter: any Presenter { self }
}

/// A widget with a `points` Output.
public protocol PlottingWidget: Widget {
    /// What its `figures` Output says of each series.
    var legendFigures: [Reducer] { get }

    /// Nil if its keys ask for none.
    func points(of model: WidgetModel) -> Observable<[ChartPoint]>?
}

extension PlottingWidget {
    /// Nothing.
    public var legendFigures: [Reducer] { [] }
}

extension ConfigKeys {
    /// Reads `caption`.
    public var caption: String? { optional("caption", .text.takingVariables(.prose), "A line beneath it.") }

    /// Reads `events`.
    public var eventIDs: [String] {
        optional("events", .list(of: .identifier, orOne: true), "Ids whose every push is marked, such as deploys.")
            ?? []
    }

    /// Reads `history`.
    public var keepsHistory: Bool {
        optional("history", .bool, "Whether to record it, which keeps its source polling with no viewer.") ?? true
    }
}
