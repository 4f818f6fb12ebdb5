import VitrineJSON
import VitrineRx
import VitrineSupport

/// Questions and answers between nodes, over Redis's channels, which keep nothing.
final class PeerCalls {
    private static let patience = Duration.seconds(5)

    /// What each node's id follows in the name of the channel on which it gets its answers.
    var inboxes: String { prefix + "inbox:" }

    private let node: String
    /// Channels are not kept apart by database, as keys are.
    private let prefix: String
    private let scheduler: any SchedulerType
    private var link: Link?
    private var answerers: [String: (JSON) -> Single<JSON>] = [:]
    /// Each takes an answer, or nil from a listener that has none.
    private var askers: [Int: (JSON?) -> Void] = [:]
    private var lastNumber = 0

    init(node: String, database: Int, scheduler: any SchedulerType) {
        self.node = node
        self.scheduler = scheduler
        prefix = "vitrine:\(database):"
    }

    /// Emits once it listens on a link, and uses that until it is disposed of.
    func listen(on link: Link) -> Observable<Void> {
        .deferred { [self] in
            self.link = link
            link.messages.onMessage = receive
            let subscriptions = ([inboxes + node] + answerers.keys).map { link.messages.send(["SUBSCRIBE", $0]) }
            let pings = Observable<Int>.interval(.seconds(1), scheduler: scheduler)
                .do(onNext: { _ in link.insist(on: link.messages.send(["PING"])) }).filter { _ in false }
            return Observable.merge(Single.zip(subscriptions).asObservable().map { _ in }, pings.map { _ in })
                .do(onDispose: { if self.link === link { self.link = nil } })
        }
    }

    func ask(_ topic: String, _ question: JSON, over link: Link) -> Single<JSON?> {
        .create { [self] observer in
            lastNumber += 1
            let (number, channel) = (lastNumber, channel(for: topic))
            // Replies may overtake Redis's count of the listeners.
            var (listeners, declined) = (Int.max, 0)
            func endIfAllDeclined() { if declined >= listeners { observer(.success(.none)) } }
            askers[number] = { answer in
                guard answer == .none else { return observer(.success(answer)) }
                declined += 1
                endIfAllDeclined()
            }
            let message: JSON = ["from": .string(node), "number": .integer(number), "body": question]
            let sending = link.commands.send(["PUBLISH", channel], payload: message.bytes).subscribe(
                onSuccess: {
                    listeners = $0.integer ?? 0
                    endIfAllDeclined()
                },
                onFailure: { observer(.failure($0)) })
            let timeout = scheduler.schedule(after: Self.patience) {
                observer(
                    .failure(StoreError(.unconfirmed, "another node gave no answer within \(Self.patience.inWords)")))
            }
            return Disposables.create(sending, timeout, Disposables.create { self.askers[number] = nil })
        }
    }

    func answer(_ topic: String, with reply: @escaping (JSON) -> Single<JSON>) -> any Disposable {
        let channel = channel(for: topic)
        answerers[channel] = reply
        tell("SUBSCRIBE", channel)
        return Disposables.create { [self] in
            answerers[channel] = nil
            tell("UNSUBSCRIBE", channel)
        }
    }

    private func channel(for topic: String) -> String { prefix + "topic:" + topic }

    private func tell(_ verb: String, _ channel: String) {
        if let link { link.insist(on: link.messages.send([verb, channel])) }
    }

    private func receive(on channel: String, _ payload: [UInt8]) {
        guard let message = try? JSON(parsing: payload), let number = message["number"]?.int, let link else { return }
        guard let asker = message["from"]?.string else { return askers[number]?(message["body"]) ?? () }
        guard asker != node else { return askers[number]?(.none) ?? () }
        // A question may arrive just after its answerer has left, and its asker must not be kept waiting.
        let answer = answerers[channel]?(message["body"] ?? .null).map(JSON?.some) ?? .just(.none)
        _ = answer.flatMap { [inboxes] answer in
            var message: JSONObject = ["number": .integer(number)]
            message["body"] = answer
            return link.commands.send(["PUBLISH", inboxes + asker], payload: JSON.object(message).bytes)
        }
        .subscribe { _ in }
    }
}
