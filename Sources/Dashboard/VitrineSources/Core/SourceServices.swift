import VitrineClient
import VitrineLoop
import VitrineStore
import VitrineSupport

/// What sources need from the world around them.
package struct SourceServices {
    package let loop: EventLoop
    /// It is the client that enforces `--offline`.
    package let client: any HTTPClient
    package private(set) var log: Log
    /// The server's environment.
    package let environment: [String: String]
    package let serverFigures: () -> ServerFigures
    package let clock: Clock
    /// Where readings are parsed.
    package var lane: WorkLane
    /// Where the work that viewers ask for is done.
    package var viewerLane: WorkLane
    package let disruptions: Disruptions
    private(set) var gates: StartGates
    /// Whether no history or alert depends on its sources, so that a fetch which nobody waits for is cancelled.
    private(set) var servesViewersOnly = false
    /// Whether each source is asked just once, so that there is no later fetch to prepare for.
    package var fetchesOnce = false
    package let files: FileWatcher
    package let shared = SharedResources()
    package var github: GitHub
    package var peers: any Peers = NoPeers()
    /// Nil outside a server.
    package var heartbeats: Heartbeats?
    /// Nil outside a server. Given a grace, it gives a way to look at the paired screens.
    package var displays: ((Duration) -> (() -> [DisplayStanding])?)?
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
        viewerLane = loop.makeLane()
        disruptions = Disruptions(clock: self.clock)
        gates = StartGates(descriptorLimit: Descriptors.raiseLimit(), scheduler: self.clock.scheduler)
        files = FileWatcher(loop: loop)
        github = GitHub(environment: environment, client: client, clock: self.clock, workers: loop.ownThreads)
    }
}

extension SourceServices {
    /// For the sources that a board's default choice makes.
    func forDefaultChoices() -> SourceServices {
        var services = self
        services.gates.upstreams = UpstreamGate(scheduler: clock.scheduler)
        return services
    }

    /// For those of any other choice. They have queues of their own, so that no viewer can hold up an alert, and leave
    /// nothing in the log or in Redis, however many come and go.
    func forOtherChoices() -> SourceServices {
        var services = self
        services.gates = StartGates(descriptorLimit: Descriptors.raiseLimit() / 2, scheduler: clock.scheduler)
        services.gates.upstreams = UpstreamGate(scheduler: clock.scheduler)
        (services.lane, services.peers, services.log) = (viewerLane, NoPeers(), Log { _ in })
        services.servesViewersOnly = true
        return services
    }
}
