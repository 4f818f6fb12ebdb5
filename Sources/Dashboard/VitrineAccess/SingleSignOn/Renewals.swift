import VitrineRx
import VitrineStore
import VitrineSupport

/// Asks the issuer about each sign-in as it falls due, whether or not its browser is there, so that no request waits.
final class Renewals {
    private static let longestRetry = Duration.seconds(60)

    private let gate: Gate
    private let log: Log
    private let queue = TurnQueue(width: 4)
    private var isOnDuty = false
    private var underWay: Set<String> = []
    private var retries: [String: Duration] = [:]
    private var isIssuerAway = false

    private var signIns: OIDCSignIns { gate.oidcSignIns }
    private var clock: Clock { gate.clock }

    init(gate: Gate, log: Log) { (self.gate, self.log) = (gate, log) }

    /// One node does it, and only while it can store the result, since a refresh token may be good only once.
    func run(asking issuers: Observable<Issuer?>, among peers: any Peers) -> any Disposable {
        issuers.flatMapLatest { [self] issuer -> Observable<Issuer?> in
            guard let issuer else { return clock.after(.zero).map { nil } }
            let pace = min(issuer.settings.renewal / 10, .seconds(5))
            return Observable.combineLatest(peers.lease("sign-ins"), peers.isCutOff) { $0 && !$1 }
                .distinctUntilChanged()
                .do(onNext: { self.isOnDuty = $0 })
                .flatMapLatest { [self] in
                    $0 ? Observable<Int>.interval(.init(pace), scheduler: clock.scheduler) : .empty()
                }
                .map { _ in issuer }
        }
        .subscribe(onNext: review)
    }

    private func review(asking issuer: Issuer?) {
        retries = retries.filter { $0.value > clock.scheduler.now }
        for (id, record) in signIns.records where !underWay.contains(id) && retries[id] == nil {
            if gate.credentials[id] == nil {
                start(signIns.save(nil, for: id), for: id)
            } else if clock.now() >= signIns.end(of: record), issuer != nil {
                start(end(id, because: "The issuer has not been reached for 24 hours."), for: id)
            } else if let issuer, abs(clock.now() - record.confirmed) >= (issuer.settings.renewal * 0.9).milliseconds {
                start(queue.run(.deferred { self.renew(id, at: issuer) }), for: id)
            }
        }
    }

    private func start(_ work: Single<Void>, for id: String) {
        underWay.insert(id)
        _ = work.subscribe { [self] outcome in
            underWay.remove(id)
            guard case .failure = outcome else { return }
            retries[id] = clock.scheduler.now + min(signIns.settings?.renewal ?? .zero, Self.longestRetry)
        }
    }

    private func renew(_ id: String, at issuer: Issuer) -> Single<Void> {
        guard isOnDuty, var record = signIns.records[id], record.client == issuer.settings.client else {
            return .just(())
        }
        guard let token = signIns.key.open(record.token) else {
            return end(id, because: "The client's secret has changed.")
        }
        let asked = clock.now()
        let tokens =
            record.canRefresh ? issuer.tokens(renewing: token) : .just(.init(access: token, refresh: nil, id: nil))
        return tokens.flatMap { [self] tokens -> Single<OIDCIdentity> in
            let asking = issuer.identity(in: tokens, of: record.identity.subject)
            guard let successor = tokens.refresh, successor != token else { return asking }
            // The old one is spent, whatever becomes of the next step.
            record.token = signIns.key.seal(successor)
            return signIns.save(record, for: id).catchAndReturn(()).flatMap { asking }
        }
        .flatMap { [self] identity in
            noteIssuer(awayBecause: nil)
            guard issuer.settings.admits(groups: identity.groups, verifiedDomain: identity.verifiedDomain) else {
                return end(id, because: NotAdmitted(name: identity.name, settings: issuer.settings).description)
            }
            (record.identity, record.confirmed) = (identity, asked)
            return signIns.save(record, for: id)
        }
        .catch { [self] error in
            if case IssuerFailure.refused(let cause) = error { return end(id, because: cause) }
            if case IssuerFailure.unreachable(let cause) = error { noteIssuer(awayBecause: cause) }
            throw error
        }
    }

    private func end(_ id: String, because cause: String) -> Single<Void> {
        guard let identity = signIns.records[id]?.identity else { return .just(()) }
        let ending = signIns.save(nil, for: id).flatMap { [gate] in gate.credentials.revoke { $0.id == id } }
        return Author(.user(gate.person(identity)), at: nil, in: gate.audit)
            .recording(ending) { Deed(.signInEnded, detail: cause) }
    }

    private func noteIssuer(awayBecause cause: String?) {
        guard isIssuerAway != (cause != nil) else { return }
        isIssuerAway = cause != nil
        guard let cause else { return log.info("Sign-ins are being renewed again.") }
        log.warning("Sign-ins cannot be renewed, and go on for up to 24 hours. \(cause)")
    }
}
