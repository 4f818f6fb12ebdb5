/// A widget that reads its figures with a ``Figure``, and has the larger view.
public protocol FigureWidget: Widget {
    /// What its keys say.
    var figure: Figure { get }
}

extension FigureWidget {
    /// True.
    public var showsFigures: Bool { true }
    /// Whether it has thresholds.
    public var isJudged: Bool { !figure.thresholds.isEmpty }
    /// Whether it reduces a series to anything but its current figure.
    public var plotsRange: Bool { figure.wantsRange }
    /// Whether it reads whole series.
    public var followsDates: Bool { figure.readsSeries }
    /// True.
    public var linksRows: Bool { true }
    /// Whether it shows a figure for each series.
    public var offersDownload: Bool { figure.showsEach }
    /// The shared scene, and the larger view.
    public var screens: any WidgetScreens { .largerView }
}
