import VitrineRx
import VitrineStore

/// A widget that draws series along an axis: the points that its value holds, or else its figures' history.
protocol SeriesWidget: PlottingWidget {}

extension SeriesWidget {
    private static var recentLength: Int { 300 }

    var defaultSize: WidgetSize { WidgetSize(columns: 2, rows: 1) }
    var showsFigures: Bool { true }
    var offersDownload: Bool { true }
    var plotsRange: Bool { true }
    var followsDates: Bool { true }
    var linksRows: Bool { true }
    var faultOfOwnRange: String? { keepsHistory ? nil : "a range is drawn from history, which is turned off" }
    var screens: any WidgetScreens { FigureScreens(live: Self.livePoints) }

    func points(of model: WidgetModel) -> Observable<[ChartPoint]>? { Self.livePoints(of: model) }

    func drawnPast(of model: WidgetModel) -> Single<[HistorySeries]> {
        guard model.keepsHistory, model.state.presentation?.points == nil else { return .just([]) }
        let (history, bounds) = (model.context.services.history, model.range?.bounds(at: model.clock.now()))
        return bounds.map { history.samples(of: model.historyID, from: $0.lowerBound, to: $0.upperBound, limit: .max) }
            ?? history.latest(of: model.historyID, limit: Self.recentLength)
    }

    private static func livePoints(of model: WidgetModel) -> Observable<[ChartPoint]> {
        model.ownPoints(orElse: model.points(limit: model.range == nil ? recentLength : 500))
    }
}
