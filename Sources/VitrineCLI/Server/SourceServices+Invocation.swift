import VitrineData
import VitrineLoop

extension SourceServices {
    init(_ invocation: Invocation, loop: EventLoop, log: Log, figures: @escaping () -> ServerFigures = { .init() }) {
        let client = CurlClient(loop: loop, offline: invocation.isSet(.offline), userAgent: "Vitrine/\(Version.number)")
        self.init(loop: loop, client: client, log: log, environment: invocation.environment, serverFigures: figures)
    }
}
