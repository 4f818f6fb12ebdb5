import VitrineClient
import VitrineRx
import VitrineSupport

/// Caps the requests that are under way to each server, since one choice can mean hundreds of queries.
final class UpstreamGate {
    static let width = 16

    private let scheduler: any SchedulerType
    private var queues: [String: TurnQueue] = [:]

    init(scheduler: any SchedulerType) { self.scheduler = scheduler }

    /// A request counts until its first element. It fails if its turn has not come within `patience`.
    func admit<Value>(_ work: Observable<Value>, to url: String, patience: Duration?) -> Observable<Value> {
        .create { [self] observer in
            let server = WebURL(url)?.authority ?? ""
            let queue = queues[server] ?? TurnQueue(width: Self.width)
            queues[server] = queue
            let timer = patience.map { patience in
                scheduler.schedule(after: patience) {
                    observer.onError(
                        SourceError(
                            "Too many queries are waiting for \(server): it is sent \(Self.width) at once for "
                                + "choices other than the default. This one is tried again shortly."))
                }
            }
            let turn = queue.admit { endTurn in
                timer?.dispose()
                return work.do(afterNext: { _ in endTurn() })
            }
            .subscribe(observer)
            return Disposables.create { [self] in
                timer?.dispose()
                turn.dispose()
                if queue.count == 0, queues[server] === queue { queues[server] = nil }
            }
        }
    }
}
