import VitrineClient
import VitrineLoop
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
    package let clock: Clock
    /// Where readings are parsed.
    package var lane: WorkLane
    package let disruptions: Disruptions
    let gates: StartGates
    package let files: FileWatcher
    package var github: GitHub
    package var peers: any Peers = NoPeers()
    /// The wall's time zone, if the configuration names one. It is asked anew for each use.
    package var timezone: () -> String? = { nil }
    /// A factor near 1 for each wait, so that sources that started together drift apart.
    package var jitter: () -> Double = { .random(in: 0.95...1.05) }

    package init(
        loop: EventLoop, client: any HTTPClient, log: Log, environment: [String: String], clock: Clock? = nil,
        serverFigures: @escaping () -> ServerFigures = { ServerFigures() }
    ) {
        self.loop = loop
        self.client = client
        self.log = log
        self.environment = environment
        self.serverFigures = serverFigures
        self.clock = clock ?? loop.clock
        lane = loop.makeLane(largeAtOnce: 2)
        disruptions = Disruptions(clock: self.clock)
        gates = StartGates(descriptorLimit: Descriptors.raiseLimit(), scheduler: self.clock.scheduler)
        files = FileWatcher(loop: loop)
        github = GitHub(environment: environment, client: client, clock: self.clock, workers: loop.ownThreads)
    }
}
