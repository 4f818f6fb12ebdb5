import VitrineConfig
import VitrineJSON
import VitrineRx
import VitrineSupport

/// `type: displays`: a check of each paired screen.
struct DisplaysSource: StreamingSource {
    private static let longestBetweenLooks = Duration.seconds(5)

    let traits = SourceTraits { ($0.rowsHaveLevels, $0.isOfPresent, $0.isStored) = (true, true, false) }
    private let grace: Duration

    init(_ keys: ConfigKeys) {
        grace =
            keys.optional(
                "grace", .duration(in: .seconds(1) ... .seconds(86_400)),
                "How long a display may be offline in its hours; 2m if unset.") ?? .seconds(120)
    }

    func updates(in context: SourceContext) -> Observable<Single<Reading>> {
        .deferred {
            guard let review = context.services.displays?(grace) else {
                throw SourceError(inconclusive: "Only a running server knows which displays are online.")
            }
            let pace = RxTimeInterval.milliseconds(min(grace / 2, Self.longestBetweenLooks).milliseconds)
            return Observable<Int>.timer(0, period: pace, scheduler: context.scheduler).map { _ in
                Single.just(Reading(value: ["items": .array(review().map(row))]))
            }
        }
    }

    private func row(of display: DisplayStanding) -> JSON {
        let (level, detail): (String, String?) =
            switch display.state {
            case .online: ("ok", nil)
            case .resting: ("ok", "Off, outside its hours.")
            case .awaited: ("unknown", "Waiting for it to connect.")
            case .neverSeen: ("unknown", "It has never connected.")
            case .missing: ("critical", "It went offline in its hours.")
            }
        return [
            "name": .string(display.name), "level": .string(level), "detail": JSON(detail),
            "online": .bool(display.state == .online), "playlist": .string(display.playlist),
        ]
    }
}
