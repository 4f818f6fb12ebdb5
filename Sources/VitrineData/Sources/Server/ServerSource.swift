import VitrineConfig
import VitrineJSON
import VitrineRx

/// How busy this server is.
package struct ServerFigures: Equatable, Sendable {
    package let viewers: Int
    package let sessions: Int
    package let coordinators: Int

    package init(viewers: Int = 0, sessions: Int = 0, coordinators: Int = 0) {
        self.viewers = viewers
        self.sessions = sessions
        self.coordinators = coordinators
    }
}

/// `type: server`
struct ServerSource: PolledSource {
    static let defaultInterval = Duration.seconds(1)

    init(_: ConfigKeys) {}

    func fetch(in context: SourceContext) -> Single<JSON> {
        .deferred {
            let figures = context.services.serverFigures()
            return .just([
                "viewers": .integer(figures.viewers),
                "sessions": .integer(figures.sessions),
                "coordinators": .integer(figures.coordinators),
            ])
        }
    }
}
