import VitrineRx
import VitrineSupport

/// Answers every viewer from one bounded store, and joins those who ask for the same thing to one request.
final class SharedCache<Key: Hashable, Value> {
    private struct Answer {
        let result: Result<Value, any Error>
        let expiry: Duration
    }

    private struct Trouble {
        let count: Int
        let error: any Error
        let time: Duration
    }

    private let lifetime = Duration.seconds(300)
    /// Leaves most of the ten searches a minute to those who ask for something new.
    private let reloadsPerMinute = 4
    /// After so many failures in a row, a key is tried only once per `troublePause`, however many ask.
    private let toleratedFailures = 5
    private let troublePause = Duration.seconds(10)

    private let scheduler: any SchedulerType
    private var answers: RecentValues<Key, Answer>
    private var troubles: RecentValues<Key, Trouble>
    private var requests: [Key: Observable<Value>] = [:]
    private var reloadTimes: [Duration] = []

    init(capacity: Int, scheduler: any SchedulerType) {
        self.scheduler = scheduler
        answers = RecentValues(capacity: capacity)
        troubles = RecentValues(capacity: capacity)
    }

    /// What is still fresh, the newest first.
    var values: [Value] { answers.values.filter { $0.expiry > scheduler.now }.compactMap { try? $0.result.get() } }

    /// The stored answer if it is fresh, or else that of `fetch`, which is cancelled once nobody waits for it.
    func value(for key: Key, _ freshness: Freshness, fetch: Single<Value>) -> Single<Value> {
        .deferred { [self] in
            let now = scheduler.now
            let answer = answers[key].flatMap { $0.expiry > now ? $0 : nil }
            if let answer, freshness == .cached { return .just(try answer.result.get()) }
            if let request = requests[key] { return request.asSingle() }
            if let trouble = troubles[key], trouble.count >= toleratedFailures, now < trouble.time + troublePause {
                throw trouble.error
            }
            if let answer, !spendReload(at: now) { return .just(try answer.result.get()) }
            return start(fetch, for: key, reloadedAt: answer == nil ? nil : now).asSingle()
        }
    }

    private func spendReload(at now: Duration) -> Bool {
        reloadTimes.removeAll { $0 + .seconds(60) <= now }
        guard reloadTimes.count < reloadsPerMinute else { return false }
        reloadTimes.append(now)
        return true
    }

    private func start(_ fetch: Single<Value>, for key: Key, reloadedAt: Duration?) -> Observable<Value> {
        // The outcome is stored before anyone hears of it, since they may ask again at once.
        var isOver = false
        let request = fetch.asObservable()
            .do(
                onNext: { [self] value in
                    isOver = true
                    store(.success(value), for: key)
                },
                onError: { [self] error in
                    isOver = true
                    note(error, for: key, reloadedAt: reloadedAt)
                },
                onDispose: { [self] in if !isOver { requests[key] = nil } }
            )
            .share()
        requests[key] = request
        return request
    }

    private func store(_ result: Result<Value, any Error>, for key: Key) {
        answers[key] = Answer(result: result, expiry: scheduler.now + lifetime)
        (requests[key], troubles[key]) = (nil, nil)
    }

    private func note(_ error: any Error, for key: Key, reloadedAt: Duration?) {
        let refusal = error as? GitHubError
        if refusal?.isFinal == true { return store(.failure(error), for: key) }
        requests[key] = nil
        // Whoever pressed Reload got nothing for it, and may try again.
        if let index = reloadTimes.firstIndex(where: { $0 == reloadedAt }) { reloadTimes.remove(at: index) }
        guard refusal?.retryAfter == nil else { return }
        troubles[key] = Trouble(count: (troubles[key]?.count ?? 0) + 1, error: error, time: scheduler.now)
    }
}
