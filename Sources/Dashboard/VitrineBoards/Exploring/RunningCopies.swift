import VitrineRx
import VitrineSupport
import VitrineWidgets

/// The planned widgets that are running so far, with their holds on them.
package struct RunningCopies {
    package internal(set) var copies: [(planned: PlannedWidget, lease: Lease<WidgetModel>)] = []
    /// How many are still to be made.
    package internal(set) var waitingCount = 0
    /// How many could not be made, since too many are running.
    package internal(set) var refusedCount = 0

    package init() {}
}

extension RunningCopies {
    private static let madeInOneTurn = 20
    private static let waitAtLimit = Duration.seconds(5)

    /// Makes a few in each turn of the loop, so that a choice of hundreds holds nobody else up. The first list comes at
    /// once. Whoever keeps the latest keeps its widgets running.
    static func of(
        _ planned: [PlannedWidget], on scheduler: any SchedulerType,
        find: @escaping (PlannedWidget) -> Lease<WidgetModel>?, make: @escaping (PlannedWidget) -> Lease<WidgetModel>?
    ) -> Observable<RunningCopies> {
        .create { observer in
            let timer = SerialDisposable()
            func step(_ held: [Lease<WidgetModel>?], isFirst: Bool = false) {
                var (held, running, allowance) = (held, RunningCopies(), madeInOneTurn)
                for (index, widget) in planned.enumerated() {
                    if held[index] == nil, allowance > 0 || isFirst { held[index] = find(widget) }
                    if held[index] == nil, allowance > 0 {
                        held[index] = make(widget)
                        if held[index] == nil { running.refusedCount += 1 } else { allowance -= 1 }
                    }
                    if let lease = held[index] { running.copies.append((widget, lease)) }
                }
                running.waitingCount = planned.count - running.copies.count - running.refusedCount
                if running.copies.count < planned.count {
                    let wait = running.waitingCount > 0 ? .milliseconds(1) : waitAtLimit
                    timer.disposable = scheduler.schedule(after: wait) { [held] in step(held) }
                }
                observer.onNext(running)
            }
            step(planned.map { _ in nil }, isFirst: true)
            return timer
        }
    }
}
