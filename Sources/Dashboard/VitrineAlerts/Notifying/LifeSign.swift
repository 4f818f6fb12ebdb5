import VitrineConfig
import VitrineRx
import VitrineSources
import VitrineSupport

/// `alerts.heartbeat`: an address that is called at a steady pace, so that whoever is there notices when the calls stop.
struct LifeSign {
    private let endpoint: Endpoint
    private let interval: Duration

    init(_ keys: ConfigKeys) {
        endpoint = Endpoint(keys, url: keys.required("url", .url, "The address to GET."))
        interval =
            keys.optional(
                "every", .duration(in: .milliseconds(100) ... .seconds(86_400)), "How often. The default is 1m.")
            ?? .seconds(60)
    }

    /// Calls it until the result is disposed of, and logs when that starts to fail and when it works again.
    func run(in context: NotifierContext, redactor: Redactor, log: Log) -> any Disposable {
        let (request, clock) = (endpoint.request(accepting: "*/*", timeout: .seconds(10)), context.clock)
        let call = context.client.send(request).map { $0.isSuccess ? nil : "\($0.failure(at: clock.now()))" }
            .catch { .just("\($0)") }
        return Observable<Int>.interval(.milliseconds(interval.milliseconds), scheduler: clock.scheduler).startWith(0)
            .flatMapFirst { _ in call }.startWith(nil).distinctUntilChanged { ($0 == nil) == ($1 == nil) }.skip(1)
            .subscribe(onNext: { failure in
                guard let failure else { return log.info("The heartbeat has recovered.") }
                log.warning("The heartbeat is failing: \(redactor.redact(failure))")
            })
    }
}
