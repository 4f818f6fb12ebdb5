/// A widget that reads its figures with a `Figure`.
protocol FigureWidget: Widget {
    var figure: Figure { get }
}

extension FigureWidget {
    var showsFigures: Bool { true }
    var isJudged: Bool { !figure.thresholds.isEmpty }
    var plotsRange: Bool { figure.wantsRange }
    var followsDates: Bool { figure.readsSeries }
    var linksRows: Bool { true }
    var offersDownload: Bool { figure.showsEach }
    var screens: any WidgetScreens { FigureScreens() }
}
