import VitrineAlerts
import VitrineClient
import VitrineLoop
import VitrineSources
import VitrineSupport

extension SourceServices {
    init(
        _ invocation: Invocation, client: CurlClient, loop: EventLoop, log: Log,
        figures: @escaping () -> ServerFigures = { .init() }
    ) {
        self.init(loop: loop, client: client, log: log, environment: invocation.environment, serverFigures: figures)
    }
}

extension NotifierContext {
    init(_ invocation: Invocation, client: CurlClient, loop: EventLoop) {
        self.init(client: client, mail: client, loop: loop, clock: loop.clock, environment: invocation.environment)
    }
}

extension CurlClient {
    convenience init(_ invocation: Invocation, loop: EventLoop) {
        self.init(
            loop: loop, offline: invocation.isSet(.offline), userAgent: "Vitrine/\(Version.number)",
            environment: invocation.environment)
    }
}
