import VitrineLoop
import VitrineRx

/// The real client: libcurl, driven by the event loop.
package final class CurlClient: HTTPClient {
    private let loop: EventLoop
    /// Setting libcurl up pages in megabytes of TLS code, which a server that fetches nothing can do without.
    private lazy var multi = CurlMulti(loop: loop)
    private let tlsSetups: TLSSetups
    private let pacer: HandshakePacer
    private let scheduler: any SchedulerType
    private let isOffline: Bool
    private let userAgent: String

    /// When `offline`, only loopback is contacted. A `scheduler` measures timeouts in place of the loop.
    /// The `environment` may name certificate authorities, as it does for the curl command.
    package init(
        loop: EventLoop, offline: Bool, userAgent: String = "Vitrine", environment: [String: String] = [:],
        scheduler: (any SchedulerType)? = nil
    ) {
        self.loop = loop
        tlsSetups = TLSSetups(system: SystemAuthorities(environment: environment), workers: loop.ownThreads)
        pacer = HandshakePacer(scheduler: loop)
        self.scheduler = scheduler ?? loop
        isOffline = offline
        self.userAgent = userAgent
    }

    package func refuses(_ url: String) -> Bool {
        WebURL(url)?.inASCII.map(refuses) ?? false
    }

    package func send(_ request: ClientRequest) -> Single<ClientResponse> {
        Single.create { [self] observer in
            var response = ClientResponse()
            var headTime = scheduler.now
            return exchange(request, isStreamed: false).subscribe(
                onNext: { [scheduler] event in
                    switch event {
                    case .head(let head): (response, headTime) = (head, scheduler.now)
                    case .chunk(let bytes): response.body += bytes
                    }
                },
                onError: { observer(.failure($0)) },
                onCompleted: { [scheduler] in
                    response.elapsed += scheduler.now - headTime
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
            let exchange = Exchange(isStreamed: isStreamed, scheduler: scheduler, observer: observer, prepare: prepare)
            exchange.start(request)
            return Disposables.create { exchange.cancel() }
        }
    }

    /// Every hop starts here, so no redirect gets past the offline rule.
    private func prepare(_ hop: Hop) -> Single<Exchange.Open> {
        guard !refuses(hop.address) else { return .error(ClientError.offline(host: hop.url.authority)) }
        // This also sets OpenSSL up, which must come before any other use of it.
        let multi = multi
        let setup: Single<TLSSetup?> =
            hop.usesTLS
            ? tlsSetups.setup(for: hop.tls, trusting: hop.request.certificateAuthorityFile).flatMap { [pacer] setup in
                pacer.turn().map { setup }
            } : .just(nil)
        return setup.map { [userAgent] setup in
            { cookies, report in
                multi.add(try CurlTransfer(hop, tls: setup, cookies: cookies, userAgent: userAgent, report: report))
            }
        }
    }
}

extension CurlClient: MailClient {
    package func send(_ mail: Mail, through server: MailServer, timeout: Duration) -> Single<Void> {
        .deferred { [self] in
            guard let address = WebURL(server.url, schemes: MailServer.schemes) else { throw ClientError.badURL }
            guard !refuses(address) else { throw ClientError.offline(host: address.authority) }
            // This sets libcurl and OpenSSL up, which no other thread may be the first to do.
            _ = multi
            return tlsSetups.setup(for: server.tls, trusting: server.certificateAuthorityFile).flatMap { [loop] tls in
                let transfer = MailTransfer(mail: mail, server: server, address: address, tls: tls, timeout: timeout)
                return loop.ownThreads.offload { try transfer.perform() }
            }
        }
    }
}
