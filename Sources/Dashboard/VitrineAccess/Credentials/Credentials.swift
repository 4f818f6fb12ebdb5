import VitrineJSON
import VitrineLoop
import VitrineRx
import VitrineStore
import VitrineSupport

/// Every sign-in, share link and display credential. It acts on the store's changes, whichever node made them.
///
/// A secret is `ID.RANDOM`, and only its digest is kept.
package final class Credentials {
    private static let collection = "credentials"
    private static let claimLifetime = Duration.seconds(300)
    /// The wall clock may jump, so a far expiry is looked at again this often.
    private static let longestWait = Duration.seconds(60)

    private let store: any Store
    private let clock: Clock
    private let clockWatch: ClockWatch
    private var byID: [String: Credential] = [:]
    /// Those that had expired when last looked at.
    private var expired: Set<String> = []
    /// Those with a write under way, which a claim must neither repeat nor undo.
    private var changing: Set<String> = []
    private let changed = PublishRelay<Void>()
    private let expiryTimer = SerialDisposable()
    private let disposeBag = DisposeBag()

    package init(store: any Store, clock: Clock) {
        self.store = store
        self.clock = clock
        clockWatch = ClockWatch(clock)
        byID = store.records(in: Self.collection, as: Credential.self)
        store.recordChanges(in: Self.collection).subscribe(
            with: self,
            onNext: { credentials, change in
                credentials.byID[change.key] = try? change.record?.decode(Credential.self)
                credentials.didChange()
            }
        ).disposed(by: disposeBag)
        expiryTimer.disposed(by: disposeBag)
        awaitNextExpiry()
    }

    /// Those in force, oldest first.
    package var all: [Credential] {
        byID.keys.compactMap { self[$0] }.sorted { ($0.created, $0.id) < ($1.created, $1.id) }
    }

    /// Emits when one is issued, claimed or revoked, or expires.
    package var changes: Observable<Void> { changed.asObservable() }

    package subscript(id: String) -> Credential? {
        byID[id].flatMap { $0.hasExpired(at: clock.now()) ? nil : $0 }
    }

    /// Makes a credential whose secret is a key, for a link.
    package func issue(_ grant: Grant, expires: Timestamp? = nil) -> Single<Issued> {
        issue(grant, expires: expires) { .key(digest: $0) }
    }

    /// Ends every credential that passes the test, and with them their sessions' rights.
    package func revoke(where isRevoked: (Credential) -> Bool) -> Single<Void> {
        let removals = byID.values.filter(isRevoked).map { write(nil, for: $0.id) }
        return removals.isEmpty ? .just(()) : Single.zip(removals).map { _ in }
    }

    func credential(forKey key: String) -> Credential? {
        guard let credential = named(in: key), case .key(let digest) = credential.proof else { return nil }
        return constantTimeEquals(digest, key.digest) ? credential : nil
    }

    /// Makes a credential whose secret is a claim.
    func issueUnclaimed(_ grant: Grant, expires: Timestamp?) -> Single<Issued> {
        issue(grant, expires: expires) { [clock] in
            .claim(digest: $0, until: clock.now() + Self.claimLifetime.milliseconds)
        }
    }

    /// Trades a claim for the credential's key, once. Nil if it is wrong, used or too old.
    func redeem(_ claim: String) -> Single<Issued>? {
        guard var credential = named(in: claim), case .claim(let digest, let until) = credential.proof,
            constantTimeEquals(digest, claim.digest), clock.now() < until, !changing.contains(credential.id)
        else { return nil }
        let key = Self.secret(for: credential.id)
        credential.proof = .key(digest: key.digest)
        return write(credential, for: credential.id).map { Issued(credential: credential, secret: key) }
    }

    private static func secret(for id: String) -> String { "\(id).\(randomToken(bytes: 24))" }

    private func named(in secret: String) -> Credential? { self[String(secret.prefix { $0 != "." })] }

    private func issue(_ grant: Grant, expires: Timestamp?, proof: @escaping (String) -> Credential.Proof)
        -> Single<Issued>
    {
        .deferred { [self] in
            let id = randomToken(bytes: 8)
            let secret = Self.secret(for: id)
            let credential = Credential(
                id: id, grant: grant, created: clock.now(), expires: expires, proof: proof(secret.digest))
            return write(credential, for: id).map { Issued(credential: credential, secret: secret) }
        }
    }

    private func write(_ credential: Credential?, for id: String) -> Single<Void> {
        .create { [self] observer in
            changing.insert(id)
            // A write cannot be taken back, so its end is awaited even if whoever asked has gone.
            _ = store.save(credential, for: id, in: Self.collection).subscribe { [self] outcome in
                changing.remove(id)
                observer(outcome)
            }
            return Disposables.create()
        }
    }

    private func didChange() {
        awaitNextExpiry()
        changed.accept(())
    }

    private func awaitNextExpiry() {
        let expiries = byID.values.compactMap { credential in credential.expires.map { (credential.id, $0) } }
        let now = clock.now()
        let waits = expiries.map { expired.contains($0) ? Self.longestWait : .milliseconds(max($1 - now, 0)) }
        expiryTimer.disposable =
            waits.min().map { wait in
                clock.scheduler.schedule(after: min(wait, Self.longestWait)) { [weak self] in self?.reviewExpiries() }
            } ?? Disposables.create()
    }

    /// A record stays until the clock can be believed, so that a credential works again once a wrong clock is put right.
    private func reviewExpiries() {
        let (before, now) = (expired, clock.now())
        expired = Set(byID.values.filter { $0.hasExpired(at: now) }.map(\.id))
        expired == before ? awaitNextExpiry() : didChange()
        // If this fails, the record stays behind, as harmless as it is expired.
        for id in expired where byID[id]?.expires.map(clockWatch.isSurelyPast) == true {
            _ = write(nil, for: id).subscribe { _ in }
        }
    }
}
