import VitrineHTTP
import VitrineLoop
import VitrineRx
import VitrineSupport

/// Knows who is who. Where a request comes from counts for nothing: a proxy makes everyone look local.
package final class Gate {
    package let credentials: Credentials
    package private(set) var server = ServerSettings(.empty)
    package var isViewingOpen: Bool { access.value.isViewingOpen }

    let clock: Clock
    let adminDigest: String
    let access = BehaviorRelay(value: AccessSettings(.empty))
    /// Whatever lasts longer than a request, and so must hear when rights change.
    let observers: WeakObservers<any RightsObserver, Void>

    private let settingsChanges = PublishRelay<Void>()

    package init(adminToken: String, credentials: Credentials, clock: Clock) {
        adminDigest = adminToken.digest
        self.credentials = credentials
        self.clock = clock
        observers = WeakObservers(of: .merge(credentials.changes, settingsChanges.asObservable()), replays: false) {
            observer, _ in observer.reviewRights()
        }
    }

    package func apply(_ access: AccessSettings, server: ServerSettings) {
        self.access.accept(access)
        self.server = server
        settingsChanges.accept(())
        // They are void already. Removing them keeps them so if the same account comes back.
        _ = credentials.revoke { holder(of: $0.grant) == nil }.subscribe { _ in }
    }

    /// What to tell the operator each time that viewing becomes open to a network.
    package func warnings(listeningOn address: ListenAddress) -> Observable<String> {
        access.map { $0.isViewingOpen && !address.isLoopback }.distinctUntilChanged().filter { $0 }.map { _ in
            "Anyone who can reach \(address) can see every board; set access.viewing to login to stop that."
        }
    }

    /// Whether any credential of the request allows it.
    package func allows(_ permission: Permission, to request: Request) -> Bool {
        allows(permission, toAnyOf: passes(in: request))
    }

    /// Who makes a request that needs an admin.
    package func admin(behind request: Request) -> String {
        passes(in: request).lazy.compactMap { self.rights(of: $0).adminName }.first ?? ""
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
        Rights(holder: pass.flatMap(holder) ?? .stranger, isViewingOpen: isViewingOpen)
    }

    /// Nil once the pass is void.
    func holder(of pass: Pass) -> Rights.Holder? {
        switch pass {
        case .token(let digest): (digest == adminDigest ? .admin : access.value.tokens[digest]).map { .token($0) }
        case .stored(let id): credentials[id].flatMap { holder(of: $0.grant) }
        }
    }

    private func holder(of grant: Grant) -> Rights.Holder? {
        switch grant {
        case .share(let scope): return .share(scope)
        case .display(let id): return .display(id: id)
        case .signIn(let name, let seal):
            let users = access.value.users
            guard !users.isEmpty else { return seal == adminDigest ? .user(name: name, .admin) : nil }
            guard let user = users[name], user.hash.text.digest == seal else { return nil }
            return .user(name: name, user.role)
        }
    }
}
