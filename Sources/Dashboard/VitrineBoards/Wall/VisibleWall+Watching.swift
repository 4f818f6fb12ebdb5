import VitrineFlow
import VitrineRx
import VitrineSupport
import VitrineWidgets

/// The widgets behind some routes, which may be in trouble while another is on the screen.
package struct WatchedWidgets {
    package var models: [WidgetModel] = []
    /// How many more there are, which are not running.
    package var missingCount = 0
    /// Whether a board is among them whose figures nothing judges, and so cannot be called well.
    package var hasUnjudgedBoard = false
    /// Holds the copies.
    fileprivate var running: [RunningCopies] = []
}

extension VisibleWall {
    private static let mostRoutes = 200

    /// They run and are fetched until this is disposed.
    package func widgets(behind routes: [Route]) -> Observable<WatchedWidgets> {
        let parts = routes.prefix(Self.mostRoutes).compactMap { [boards] route in
            boards.first(at: route)?.watchedWidgets(for: BoardChoice(route))
        }
        let all = parts.isEmpty ? .just([]) : Observable.combineLatest(parts)
        return .create { observer in
            let demand = SerialDisposable()
            let watching = all.subscribe(onNext: { parts in
                let whole = WatchedWidgets(
                    models: parts.flatMap(\.models).uniqued(by: ObjectIdentifier.init),
                    missingCount: parts.reduce(max(routes.count - Self.mostRoutes, 0)) { $0 + $1.missingCount },
                    hasUnjudgedBoard: parts.contains(where: \.hasUnjudgedBoard),
                    running: parts.flatMap(\.running))
                // The new demand comes first, so that no source falls idle in between.
                let fetches = whole.models.map { $0.keepFresh() }
                demand.disposable = Disposables.create {
                    withExtendedLifetime(whole) { Disposables.create(fetches).dispose() }
                }
                observer.onNext(whole)
            })
            return Disposables.create(watching, demand)
        }
    }
}

extension Board {
    fileprivate func watchedWidgets(for choice: BoardChoice) -> Observable<WatchedWidgets> {
        guard let explorer else { return widgets.map { WatchedWidgets(models: $0) } }
        return explorer.settledPlan(for: choice).flatMapLatest { plan in
            let current = plan.widgets.filter { $0.basis.range?.isPast != true }
            // A dashboard may have hundreds of queries over its range that nothing judges. One shows if their server is gone.
            let isSpared = { (widget: PlannedWidget) in
                explorer.hasRange && !widget.definition.isWatched && widget.definition.widget.showsFigures
            }
            let sample = current.first(where: isSpared)
            let isUnjudged = sample != nil && !current.contains(where: \.definition.isWatched)
            return explorer.copies(of: current.filter { !isSpared($0) } + [sample].compactMap(\.self)).map {
                WatchedWidgets(
                    models: $0.copies.map(\.lease.value), missingCount: $0.waitingCount + $0.refusedCount,
                    hasUnjudgedBoard: isUnjudged, running: [$0])
            }
        }
        .startWith(WatchedWidgets(missingCount: 1))
    }
}
