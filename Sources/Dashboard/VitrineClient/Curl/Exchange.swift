import VitrineRx

/// Follows one request through its redirects to the end of its answer, within its limits of time and size.
final class Exchange {
    typealias Open = (Hop, @escaping (CurlTransfer.Progress) -> Void) throws(ClientError) -> Disposable

    private let isStreamed: Bool
    private let scheduler: any SchedulerType
    private let observer: AnyObserver<ClientEvent>
    private let open: Open
    private let startTime: Duration
    private var host = ""
    private var receivedCount = 0
    private var transfer: Disposable?
    private var deadline: Disposable?

    init(isStreamed: Bool, scheduler: any SchedulerType, observer: AnyObserver<ClientEvent>, open: @escaping Open) {
        self.isStreamed = isStreamed
        self.scheduler = scheduler
        self.observer = observer
        self.open = open
        startTime = scheduler.now
    }

    func start(_ request: ClientRequest) {
        deadline = scheduler.schedule(after: request.timeout) { [self] in
            fail(.timedOut(host: host, after: request.timeout))
        }
        do {
            try begin(Hop(request))
        } catch {
            fail(error)
        }
    }

    func cancel() {
        transfer?.dispose()
        deadline?.dispose()
        (transfer, deadline) = (nil, nil)
    }

    private func begin(_ hop: Hop) throws(ClientError) {
        host = hop.url.authority
        transfer?.dispose()
        transfer = try open(hop) { [self] progress in
            do throws(ClientError) {
                try handle(progress, of: hop)
            } catch {
                fail(error)
            }
        }
    }

    private func handle(_ progress: CurlTransfer.Progress, of hop: Hop) throws(ClientError) {
        switch progress {
        case .head(var head):
            if let next = try hop.following(head) { return try begin(next) }
            if isStreamed { deadline?.dispose() }
            head.elapsed = scheduler.now - startTime
            observer.onNext(.head(head))
        case .chunk(let bytes):
            receivedCount += bytes.count
            let limit = hop.request.sizeLimit
            guard isStreamed || receivedCount <= limit else { throw .tooLarge(host: host, limit: limit) }
            observer.onNext(.chunk(bytes))
        case .finished:
            cancel()
            observer.onCompleted()
        case .failed(let error):
            throw error
        }
    }

    private func fail(_ error: ClientError) {
        cancel()
        observer.onError(error)
    }
}
