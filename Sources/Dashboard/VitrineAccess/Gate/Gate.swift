import VitrineHTTP
import VitrineLoop
import VitrineRx
import VitrineStore
import VitrineSupport

/// Knows who is who. Where a request comes from earns it nothing: a proxy makes everyone look local.
package final class Gate {
    package let credentials: Credentials
    package let audit: AuditLog
    package private(set) var server = ServerSettings(.empty)

    package var isViewingOpen: Bool { access.isViewingOpen }
    /// Emits whenever anyone's rights may have changed.
    package let changes: Observable<Void>

    let clock: Clock
    let adminDigest: String
    let oidcSignIns: OIDCSignIns
    /// Kept apart from the relay, which would copy all of it for each request.
    private(set) var access = AccessSettings(.empty)
    let accessStates = BehaviorRelay(value: AccessSettings(.empty))
    /// Whatever lasts longer than a request, and so must hear when rights change.
    let observers: WeakObservers<any RightsObserver, Void>

    private var boards = BoardRules()
    private let settingsChanges = PublishRelay<Void>()

    package init(adminToken: String, store: any Store, clock: Clock) {
        (adminDigest, self.clock) = (adminToken.digest, clock)
        credentials = Credentials(store: store, clock: clock)
        audit = AuditLog(store: store, clock: clock)
        oidcSignIns = OIDCSignIns(store: store, clock: clock, fallbackKey: SealingKey(from: adminToken))
        changes = .merge(credentials.changes, oidcSignIns.changes, settingsChanges.asObservable())
        observers = WeakObservers(of: changes, replays: false) { observer, _ in observer.reviewRights() }
    }

    /// Call it before the wall gets the same configuration.
    package func apply(_ access: AccessSettings, server: ServerSettings, boards audiences: BoardRules.Audiences = [:]) {
        self.server = server
        boards.apply(audiences)
        self.access = access
        accessStates.accept(access)
        oidcSignIns.settings = access.oidc
        settingsChanges.accept(())
        // They are void already. Removing them keeps them so if the same account comes back.
        _ = credentials.revoke { holder(of: $0) == nil && !oidcSignIns.isAwaited($0) }.subscribe { _ in }
    }

    /// Lets each of these displays see those boards, in place of any that it had been given.
    package func give(_ boardsByDisplay: [String: Set<String>]) {
        let clearances = { boardsByDisplay.keys.map(self.clearance(ofDisplay:)) }
        let before = clearances()
        for (id, given) in boardsByDisplay { boards.givenToDisplays[id] = given.isEmpty ? nil : given }
        if clearances() != before { settingsChanges.accept(()) }
    }

    package func clearance(ofDisplay id: String) -> Clearance { boards.clearance(of: .display(id: id)) }

    /// What to tell the operator each time that the wall becomes open to more people than they may think.
    package func warnings(listeningOn address: ListenAddress) -> Observable<String> {
        func warning(_ text: String, while holds: @escaping (AccessSettings) -> Bool) -> Observable<String> {
            accessStates.map(holds).distinctUntilChanged().filter { $0 }.map { _ in text }
        }
        return .merge(
            warning(
                "Anyone who can reach \(address) can see every board that has no allow; set access.viewing to login to stop that."
            ) { $0.isViewingOpen && !address.isLoopback },
            warning("Anyone whom the issuer knows can sign in; access.oidc.allow or allow-domains limits that.") {
                !$0.isViewingOpen && $0.oidc?.admits(groups: [], verifiedDomain: nil) == true
            })
    }

    /// Whether any credential of the request allows it.
    package func allows(_ permission: Permission, to request: Request) -> Bool {
        allows(permission, toAnyOf: passes(in: request))
    }

    /// What the request's share links show.
    package func shares(in request: Request) -> [BoardScope] {
        passes(in: request).compactMap { if case .share(let scope)? = holder(of: $0) { scope } else { nil } }
    }

    /// What the client takes for the server's address, without a final slash.
    package func baseURL(for request: Request) -> String { provenance(of: request).baseURL }

    package func address(of request: Request) -> String { provenance(of: request).address }

    func provenance(of request: Request) -> Provenance { Provenance(of: request, settings: server) }

    func allows(_ permission: Permission, toAnyOf passes: [Pass]) -> Bool {
        rights(of: nil).allow(permission) || passes.contains { rights(of: $0).allow(permission) }
    }

    func rights(of pass: Pass?) -> Rights {
        let holder = pass.flatMap(holder) ?? .stranger
        return Rights(holder: holder, isViewingOpen: isViewingOpen, clearance: boards.clearance(of: holder))
    }
}
