import VitrineRx
import VitrineSupport

/// Follows one request through its redirects to the end of its answer, within its limits of time and size.
final class Exchange {
    /// Starts a hop for which everything is at hand.
    typealias Open = (CookieJar, @escaping (CurlTransfer.Progress) -> Void) throws -> Disposable
    typealias Prepare = (Hop) -> Single<Open>

    private let isStreamed: Bool
    private let scheduler: any SchedulerType
    private let observer: AnyObserver<ClientEvent>
    private let prepare: Prepare
    private let cookies = CookieJar()
    private let startTime: Duration
    /// The time spent waiting for our own files and for a turn, which is no slowness of the server's.
    private var ownTime = Duration.zero
    private var receivedCount = 0
    private var soonestExpiry: Timestamp?
    private let preparation = SerialDisposable()
    private var transfer: Disposable?
    private var deadline: Disposable?

    init(
        isStreamed: Bool, scheduler: any SchedulerType, observer: AnyObserver<ClientEvent>, prepare: @escaping Prepare
    ) {
        self.isStreamed = isStreamed
        self.scheduler = scheduler
        self.observer = observer
        self.prepare = prepare
        startTime = scheduler.now
    }

    func start(_ request: ClientRequest) {
        do {
            begin(try Hop(request))
        } catch {
            fail(error)
        }
    }

    func cancel() {
        preparation.dispose()
        endHop()
    }

    private func endHop() {
        transfer?.dispose()
        deadline?.dispose()
        (transfer, deadline) = (nil, nil)
    }

    private func begin(_ hop: Hop) {
        endHop()
        let pauseTime = scheduler.now
        preparation.disposable = prepare(hop).subscribe { [self] result in
            ownTime += scheduler.now - pauseTime
            do {
                try run(hop, with: result.get())
            } catch {
                fail(error)
            }
        }
    }

    private func run(_ hop: Hop, with open: Open) throws {
        let timeout = hop.request.timeout
        // A short wait of ours leaves the deadline where callers expect it. A long one must not make the server late.
        let end = startTime + timeout + (ownTime > timeout / 4 ? ownTime : .zero)
        deadline = scheduler.schedule(after: max(end - scheduler.now, .zero)) { [self] in
            fail(ClientError.timedOut(host: hop.url.authority, after: timeout))
        }
        transfer = try open(cookies) { [self] progress in
            do {
                try handle(progress, of: hop)
            } catch {
                fail(error)
            }
        }
    }

    private func handle(_ progress: CurlTransfer.Progress, of hop: Hop) throws(ClientError) {
        switch progress {
        case .head(var head):
            soonestExpiry = [soonestExpiry, head.certificateExpiry].compactMap { $0 }.min()
            if let next = try hop.following(head) { return begin(next) }
            if isStreamed { deadline?.dispose() }
            head.elapsed = scheduler.now - startTime - ownTime
            head.certificateExpiry = soonestExpiry
            observer.onNext(.head(head))
        case .chunk(let bytes):
            receivedCount += bytes.count
            let limit = hop.request.sizeLimit
            guard isStreamed || receivedCount <= limit else { throw .tooLarge(host: hop.url.authority, limit: limit) }
            observer.onNext(.chunk(bytes))
        case .finished:
            cancel()
            observer.onCompleted()
        case .failed(let error):
            throw error
        }
    }

    private func fail(_ error: any Error) {
        cancel()
        observer.onError(error)
    }
}
