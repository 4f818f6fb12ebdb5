import VitrineBoards
import VitrineClient
import VitrineFormats
import VitrineLoop
import VitrineRx
import VitrineSources
import VitrineSupport

/// Asks a configuration's sources once, for a command that runs no server.
struct SourceFetcher {
    let loop = EventLoop()
    let client: CurlClient
    let zone: Zone
    private let wall: WallDefinition
    private let pool: SourcePool

    init(_ loaded: LoadedConfiguration, _ invocation: Invocation) {
        (client, wall) = (CurlClient(invocation, loop: loop), loaded.value.wall)
        zone = wall.zone(environment: invocation.environment)
        // A failure is the command's result, so the pool need not log it too.
        var services = SourceServices(invocation, client: client, loop: loop, log: Log { _ in })
        (services.timezone, services.fetchesOnce) = ({ [wall] in wall.timezone }, true)
        pool = SourcePool(services: services)
        pool.apply([:], redactor: loaded.redactor)
    }

    func fetch(_ name: String, for choice: BoardChoice = BoardChoice(query: "")) -> Single<Reading> {
        wall.source(named: name, for: choice, in: pool, zone: zone).flatMap(fetch)
    }

    func fetch(_ definition: SourceDefinition) -> Single<Reading> { pool.fetchOnce(definition) }
}
