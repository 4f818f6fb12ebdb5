import VitrineConfig
import VitrineJSON
import VitrineRx

/// `type: server`
struct ServerSource: PolledJSONSource {
    static let defaultInterval = Duration.seconds(1)

    init(_: ConfigKeys) {}

    func json(in context: SourceContext) -> Single<JSON> {
        .deferred {
            let figures = context.serverFigures
            return .just([
                "viewers": .integer(figures.viewers),
                "sessions": .integer(figures.sessions),
                "coordinators": .integer(figures.coordinators),
            ])
        }
    }
}
