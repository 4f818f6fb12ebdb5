import VitrineClient
import VitrineConfig
import VitrineLoop
import VitrineRx
import VitrineStore
import VitrineSupport

/// What sources need from the world around them.
package struct SourceServices {
    package let loop: EventLoop
    /// It is the client that enforces `--offline`.
    package let client: any HTTPClient
    package let log: Log
    /// The server's environment.
    package let environment: [String: String]
    package let serverFigures: () -> ServerFigures
    package var clock: Clock
    package var workers: any Offloading
    package var github: GitHub
    package var peers: any Peers = NoPeers()
    /// A factor near 1 for each wait, so that sources that started together drift apart.
    package var jitter: () -> Double = { .random(in: 0.95...1.05) }

    package init(
        loop: EventLoop, client: any HTTPClient, log: Log, environment: [String: String],
        serverFigures: @escaping () -> ServerFigures = { ServerFigures() }
    ) {
        self.loop = loop
        self.client = client
        self.log = log
        self.environment = environment
        self.serverFigures = serverFigures
        clock = loop.clock
        workers = loop
        github = GitHub(environment: environment, client: client, clock: clock, workers: workers)
    }
}

/// What one running source is given: the services, and the keys that all types share.
package struct SourceContext {
    package let services: SourceServices
    package let timeout: Duration
    let cadence: Cadence
    /// For a cause that goes into a value. Errors are redacted later anyway.
    package let redactor: Redactor

    package var client: any HTTPClient { services.client }
    package var scheduler: any SchedulerType { services.clock.scheduler }

    /// Does slow work, such as parsing, off the loop.
    package func offload<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) -> Single<Value> {
        services.workers.offload(work)
    }
}
