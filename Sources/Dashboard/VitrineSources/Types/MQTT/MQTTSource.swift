import VitrineConfig
import VitrineFormats
import VitrineRx
import VitrineSupport

/// `type: mqtt`
struct MQTTSource: StreamingSource {
    private let address: BrokerAddress
    private let emptyTable: TopicTable

    let traits = SourceTraits {
        ($0.holdsSeries, $0.rowsAge, $0.isOfPresent, $0.longestBackOff) = (true, true, true, .seconds(3))
    }

    init(_ keys: ConfigKeys) {
        address = BrokerAddress(keys)
        let filters = ConfigValue.list(of: .topicFilter, orOne: true).validated("name a topic") { !$0.isEmpty }
        emptyTable = TopicTable(
            filters: keys.required("topic", filters, "A topic or several, in which + is one level and # all the rest."),
            mostTopics: keys.optional("max-topics", .integer(in: 1...20_000), "The most topics to keep; 1000 if unset.")
                ?? 1000,
            field: keys.optional("field", .fieldPath, "The field of a JSON message that is its value."),
            legend: keys.optional(
                "legend", .text.takingVariables(.prose),
                "Each topic's label, with {{1}} for what the first wildcard stands for."))
    }

    func updates(in context: SourceContext) -> Observable<Single<Reading>> {
        let broker = context.share(address) {
            Broker(at: address, loop: context.loop, client: context.client, environment: context.environment)
        }
        let follower = TopicFollower(emptyTable, context: context)
        return .deferred { broker.value.connection(within: context.timeout).flatMap(follower.updates) }
    }
}

/// Keeps a source's topics from one connection to the next, and decides when they make a reading.
private final class TopicFollower {
    private static let shortestPace = Duration.milliseconds(10)
    /// Up to this size, a reading is made sooner than a thread could be found for it.
    private static let smallSize = 16 << 10

    private var table: TopicTable
    private let context: SourceContext
    private var scheduler: any SchedulerType { context.scheduler }

    init(_ table: TopicTable, context: SourceContext) { (self.table, self.context) = (table, context) }

    private var reading: Single<Reading> {
        .deferred { [self] in
            table.size <= Self.smallSize
                ? .just(try table.reading()) : context.offload(size: table.size) { [table] in try table.reading() }
        }
    }

    /// The first waits for the retained messages. After that a message shows at once, or with those that come within the
    /// pace, which is slower the more there is to read.
    func updates(on connection: BrokerConnection) -> Observable<Single<Reading>> {
        .create { [self] observer in
            table.noteConnection(at: context.now())
            var (isCaughtUp, hasShown, isDue, lastShown) = (false, false, false, Duration.zero)
            let next = SerialDisposable()
            let silence = scheduler.schedule(after: context.timeout) { [self] in
                if !hasShown { observer.onNext(table.isEmpty ? .error(lackOfMessages) : reading) }
                isCaughtUp = true
            }
            func show(after delay: Duration) {
                isDue = true
                next.disposable = scheduler.schedule(after: delay) { [self] in
                    isDue = false
                    guard hasShown || !table.isEmpty else { return }
                    (hasShown, lastShown) = (true, scheduler.now)
                    observer.onNext(reading)
                }
            }
            let listening = connection.news(on: table.filters).subscribe(
                onNext: { [self] news in
                    guard case .message(let message, let mayBeReplay) = news else {
                        isCaughtUp = true
                        return show(after: BrokerConnection.lull)
                    }
                    guard table.note(message, mayBeReplay: mayBeReplay, at: context.now()), isCaughtUp
                    else { return }
                    if mayBeReplay, !hasShown { return show(after: BrokerConnection.lull) }
                    let pace = max(Self.shortestPace, .microseconds(table.size / 2))
                    if !isDue { show(after: lastShown + min(pace, .seconds(1)) - scheduler.now) }
                }, onError: observer.onError)
            return Disposables.create(listening, silence, next)
        }
    }

    private var lackOfMessages: SourceError {
        let topics = Suggestion.list(table.filters.map { Suggestion.quoted($0.text) })
        return SourceError(
            "No message has come on \(topics), and none is retained. If one should have, check \"topic\" letter for letter, and what its user may read."
        )
    }
}
