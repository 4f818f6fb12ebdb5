import VitrineClient
import VitrineHTTP
import VitrineJSON
import VitrineLoop
import VitrineRx
import VitrineSources
import VitrineSupport
import VitrineTesting

/// GitHub in virtual time, counted in seconds. Each request waits until the test answers it.
final class ScriptedGitHub {
    /// 2023-11-14T22:13:20Z, in seconds.
    static let epoch = 1_700_000_000

    final class Outcome<Value> {
        fileprivate(set) var value: Value?
        fileprivate(set) var error: String?
        fileprivate(set) var subscription: (any Disposable)?
    }

    let time = TestScheduler(initialClock: 0, simulateProcessingDelay: false)
    private let wire = Wire()
    private let service: any RepositoryService

    init(environment: [String: String] = [:]) {
        let clock = Clock(scheduler: time) { [time] in (Self.epoch + time.clock) * 1000 }
        service = GitHub(environment: environment, client: wire, clock: clock, workers: wire).repositories
    }

    var requests: [ClientRequest] { wire.requests }
    var unanswered: Int { wire.waiting.count }

    @discardableResult
    func page(_ number: Int = 1, of language: String, _ freshness: Freshness = .cached) -> Outcome<RepositoryPage> {
        watch(service.page(number, of: Language(language), freshness))
    }

    @discardableResult
    func repository(_ name: String, _ freshness: Freshness = .cached) -> Outcome<Repository> {
        watch(service.repository(named: name, in: .swift, freshness))
    }

    /// Answers the oldest request that is waiting, if there is one.
    func answer(_ body: JSON = .search("Swift"), status: Int = 200, headers: Headers = [:]) {
        wire.waiting.first?.answer(.success(ClientResponse(status: status, headers: headers, body: body.bytes)))
    }

    private func watch<Value>(_ single: Single<Value>) -> Outcome<Value> {
        let outcome = Outcome<Value>()
        outcome.subscription = single.subscribe(
            onSuccess: { outcome.value = $0 }, onFailure: { outcome.error = "\($0)" })
        return outcome
    }
}

private final class Wire: HTTPClient, Offloading {
    var requests: [ClientRequest] = []
    var waiting: [(number: Int, answer: Single<ClientResponse>.SingleObserver)] = []

    func send(_ request: ClientRequest) -> Single<ClientResponse> {
        .create { [self] observer in
            requests.append(request)
            let number = requests.count
            waiting.append((number, observer))
            return Disposables.create { self.waiting.removeAll { $0.number == number } }
        }
    }

    func stream(_ request: ClientRequest) -> Observable<ClientEvent> { .never() }
    func refuses(_ url: String) -> Bool { false }
    func offload<T: Sendable>(work: @escaping @Sendable () -> T, then: @escaping (T) -> Void) { then(work()) }
}

extension JSON {
    /// A search's reply with one repository, `owner/N`, for each language.
    static func search(_ languages: String...) -> JSON {
        let items = zip(1..., languages).map { id, language -> JSON in
            ["id": .integer(id), "full_name": .string("owner/\(id)"), "language": .string(language)]
        }
        return ["items": .array(items)]
    }
}
