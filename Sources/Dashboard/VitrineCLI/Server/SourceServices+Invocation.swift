import VitrineClient
import VitrineLoop
import VitrineSources
import VitrineSupport

extension SourceServices {
    init(_ invocation: Invocation, loop: EventLoop, log: Log, figures: @escaping () -> ServerFigures = { .init() }) {
        let client = CurlClient(invocation, loop: loop)
        self.init(loop: loop, client: client, log: log, environment: invocation.environment, serverFigures: figures)
    }
}

extension CurlClient {
    convenience init(_ invocation: Invocation, loop: EventLoop) {
        self.init(
            loop: loop, offline: invocation.isSet(.offline), userAgent: "Vitrine/\(Version.number)",
            environment: invocation.environment)
    }
}
