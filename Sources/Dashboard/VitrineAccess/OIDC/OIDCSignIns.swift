import VitrineJSON
import VitrineRx
import VitrineStore
import VitrineSupport

/// What the issuer last said of each sign-in that it has vouched for, by the id of that sign-in's credential.
///
/// It is kept apart from the credential, so that a renewal on one node cannot bring back what another has revoked.
final class OIDCSignIns {
    /// It is stored as it is.
    struct Record: Codable {
        let client: String
        var identity: OIDCIdentity
        var confirmed: Timestamp
        /// Sealed. It is a refresh token, or the access token of an issuer that gives none.
        var token: String
        let canRefresh: Bool
    }

    /// How long a sign-in outlasts its renewal while the issuer cannot be reached.
    static let grace = Duration.seconds(86_400)

    private static let collection = "oidc-sign-ins"

    private(set) var records: [String: Record]
    var settings: OIDCSettings? {
        didSet { reviewLapses() }
    }

    /// Emits when someone's rights may have changed, which most renewals do not do.
    var changes: Observable<Void> { changed.asObservable() }

    /// The database has no part in it, so a backup holds no token that could be used.
    var key: SealingKey { settings?.clientSecret.map(SealingKey.init(from:)) ?? fallbackKey }

    private let store: any Store
    private let clock: Clock
    private let fallbackKey: SealingKey
    private var lapsed: Set<String> = []
    private let changed = PublishRelay<Void>()
    private let timer = SerialDisposable()
    private let disposeBag = DisposeBag()

    init(store: any Store, clock: Clock, fallbackKey: SealingKey) {
        (self.store, self.clock, self.fallbackKey) = (store, clock, fallbackKey)
        records = store.records(in: Self.collection, as: Record.self)
        store.recordChanges(in: Self.collection).subscribe(with: self) { signIns, change in
            let before = signIns.identity(of: change.key)
            signIns.records[change.key] = try? change.record?.decode(Record.self)
            if signIns.identity(of: change.key) != before || change.record == .none { signIns.changed.accept(()) }
        }
        .disposed(by: disposeBag)
        timer.disposed(by: disposeBag)
    }

    /// Nil unless that sign-in is in force.
    func identity(of id: String) -> OIDCIdentity? {
        guard let settings, let record = records[id], record.client == settings.client, clock.now() < end(of: record),
            settings.admits(groups: record.identity.groups, verifiedDomain: record.identity.verifiedDomain)
        else { return nil }
        return record.identity
    }

    /// Whether it has only just been issued, and its record is still on its way.
    func isAwaited(_ credential: Credential) -> Bool {
        credential.grant == .oidc && records[credential.id] == nil && abs(clock.now() - credential.created) < 60_000
    }

    func end(of record: Record) -> Timestamp {
        record.confirmed + ((settings?.renewal ?? .zero) + Self.grace).milliseconds
    }

    /// Nil removes it.
    func save(_ record: Record?, for id: String) -> Single<Void> { store.save(record, for: id, in: Self.collection) }

    /// Every node looks for itself, since the one that renews may be out of reach. The wall clock may jump.
    private func reviewLapses() {
        let (before, now) = (lapsed, clock.now())
        lapsed = Set(records.filter { end(of: $1) <= now }.keys)
        let next = records.values.map { end(of: $0) - now }.filter { $0 > 0 }.min() ?? .max
        timer.disposable =
            settings == nil
            ? Disposables.create()
            : clock.scheduler.schedule(after: .milliseconds(min(next, 60_000))) { [weak self] in self?.reviewLapses() }
        if lapsed != before { changed.accept(()) }
    }
}
