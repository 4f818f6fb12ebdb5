import VitrineHTTP
import VitrineLoop
import VitrineRx
import VitrineSupport

/// Who has signed in to an app. Each browser holds a random key to its sign-in, in a cookie that scripts cannot read.
public final class SignIns {
    struct Entry: Codable, Sendable {
        let user: String
        let expires: Timestamp
    }

    /// How long a sign-in lasts: 30 days, unless it is set otherwise before that sign-in.
    public var lifetime = Duration.seconds(30 * 86400)

    /// The file that keeps sign-ins across restarts. Without one they last as long as the program. Set it before `run`.
    public var file: String?

    /// The keys of the sign-ins that end.
    let endings = PublishRelay<Set<String>>()
    let clock: Clock

    /// Someone who signs in again and again loses their own oldest sign-in, and nobody else's.
    private static let mostForOneUser = 50
    private static let claimPatience = Duration.seconds(60)

    private let cookieName: String
    private var entries: [String: Entry] = [:]
    /// The key for each claim that is still open.
    private var claims: [String: String] = [:]
    private var keeper: SignInFile?

    /// Browsers share cookies between the ports of a host, so each app has a name of its own for them.
    package init(app name: String, clock: Clock) {
        cookieName = "vitrine-" + String(stableHash(of: Array(name.utf8)), radix: 36)
        self.clock = clock
    }

    /// Signs `user` out everywhere at once, as when their password has changed or their account has gone.
    public func end(of user: String) { end { $1.user == user } }

    func open(on workers: any Offloading) throws {
        keeper = file.map { SignInFile(path: $0, workers: workers) }
        entries = try keeper?.open() ?? [:]
    }

    subscript(key: String) -> Entry? { entries[key].flatMap { $0.expires > clock.now() ? $0 : nil } }

    /// The key of the sign-in that a request shows. Another site's page cannot act with it.
    func key(in request: Request) -> String? {
        request.isForged ? nil : request.cookies(named: cookieName).first { self[$0] != nil }
    }

    /// A stream cannot set a cookie, so the page gets a claim, which it trades for one.
    package func begin(for user: String) -> (key: String, claim: String) {
        let own = entries.filter { $1.user == user }.sorted { $0.value.expires > $1.value.expires }
        let surplus = Set(own.dropFirst(Self.mostForOneUser - 1).map(\.key))
        end { [now = clock.now()] in $1.expires <= now || surplus.contains($0) }
        let (key, claim) = (randomToken(bytes: 32), randomToken(bytes: 32))
        entries[key] = Entry(user: user, expires: clock.now() + lifetime.milliseconds)
        claims[claim] = key
        _ = clock.scheduler.schedule(after: Self.claimPatience) { [weak self] in self?.claims[claim] = nil }
        return (key, claim)
    }

    func end(where hasEnded: (String, Entry) -> Bool) {
        let ended = Set(entries.filter(hasEnded).keys)
        guard !ended.isEmpty else { return }
        for key in ended { entries[key] = nil }
        _ = save().subscribe()
        endings.accept(ended)
    }

    /// The cookie, as `name=value`, that a claim is good for once.
    package func redeem(_ claim: String) -> String? {
        claims.removeValue(forKey: claim).flatMap { self[$0] == nil ? nil : "\(cookieName)=\($0)" }
    }

    /// Answers `POST /claim`.
    func answerClaim(_ request: Request) throws -> Single<Response> {
        guard !request.isForged else { throw HTTPError(403, "Another site's page may not send this.") }
        guard let cookie = try request.json(expecting: #"{"claim": VALUE}"#)["claim"]?.string.flatMap(redeem) else {
            throw HTTPError(
                401, #"That claim is wrong, used or too old; send a new claim effect's value as {"claim": VALUE}."#)
        }
        // The cookie is about to be replaced, and signing out could then no longer reach the pages that have the old one.
        let replaced = request.cookies(named: cookieName)
        end { key, _ in replaced.contains(key) }
        let isSecure = request.headers["Origin"]?.hasPrefix("https:") == true
        let field =
            "\(cookie); Path=/; Max-Age=\(lifetime.components.seconds); HttpOnly; SameSite=Lax"
            + (isSecure ? "; Secure" : "")
        return save().map { Response.noContent.with(header: "Set-Cookie", field) }
    }

    private func save() -> Single<Void> { keeper?.save { [self] in entries } ?? .just(()) }
}

extension Request {
    /// Whether another site's page has sent it, to change something.
    fileprivate var isForged: Bool { !["GET", "HEAD"].contains(method) && isCrossSite(host: headers["Host"]) }
}
