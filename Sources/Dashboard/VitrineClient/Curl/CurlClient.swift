import VitrineLoop
import VitrineRx

/// The real client: libcurl, driven by the event loop.
package final class CurlClient: HTTPClient {
    private let loop: EventLoop
    /// Setting libcurl up pages in megabytes of TLS code, which a server that fetches nothing can do without.
    private lazy var multi = CurlMulti(loop: loop)
    private let scheduler: any SchedulerType
    private let isOffline: Bool
    private let userAgent: String

    /// When `offline`, only loopback is contacted. A `scheduler` measures timeouts in place of the loop.
    package init(loop: EventLoop, offline: Bool, userAgent: String = "Vitrine", scheduler: (any SchedulerType)? = nil) {
        self.loop = loop
        self.scheduler = scheduler ?? loop
        isOffline = offline
        self.userAgent = userAgent
    }

    package func refuses(_ url: String) -> Bool {
        WebURL(url).map(refuses) ?? false
    }

    package func send(_ request: ClientRequest) -> Single<ClientResponse> {
        Single.create { [self] observer in
            var response = ClientResponse()
            let start = scheduler.now
            return exchange(request, isStreamed: false).subscribe(
                onNext: { event in
                    switch event {
                    case .head(let head): response = head
                    case .chunk(let bytes): response.body += bytes
                    }
                },
                onError: { observer(.failure($0)) },
                onCompleted: { [scheduler] in
                    response.elapsed = scheduler.now - start
                    observer(.success(response))
                })
        }
    }

    package func stream(_ request: ClientRequest) -> Observable<ClientEvent> {
        exchange(request, isStreamed: true)
    }

    private func refuses(_ url: WebURL) -> Bool {
        isOffline && !url.isLoopback
    }

    private func exchange(_ request: ClientRequest, isStreamed: Bool) -> Observable<ClientEvent> {
        Observable.create { [self] observer in
            let exchange = Exchange(isStreamed: isStreamed, scheduler: scheduler, observer: observer, open: open)
            exchange.start(request)
            return Disposables.create { exchange.cancel() }
        }
    }

    /// Every hop starts here, so no redirect gets past the offline rule.
    private func open(_ hop: Hop, report: @escaping (CurlTransfer.Progress) -> Void) throws(ClientError) -> Disposable {
        guard !refuses(hop.url) else { throw .offline(host: hop.url.authority) }
        return multi.add(try CurlTransfer(hop, userAgent: userAgent, report: report))
    }
}
