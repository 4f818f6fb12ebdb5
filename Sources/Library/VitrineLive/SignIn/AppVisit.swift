import VitrineFlow
import VitrineHTTP
import VitrineRx

/// Who is at the other end of one session of an app. Once they have signed in, the session belongs to that sign-in.
package final class AppVisit {
    private let signIns: SignIns
    private let tree: SceneTree
    private let anonymous: Visitor
    private let user = BehaviorRelay<String?>(value: nil)
    private var key: String?
    /// Whether the client has shown that it holds the key. One that refuses cookies stays signed in until it leaves.
    private var hasShownKey = false
    private var watch: DisposeBag?

    package init(_ request: Request, tree: SceneTree, signIns: SignIns) {
        self.signIns = signIns
        self.tree = tree
        anonymous = Visitor(sending: request)
        adopt(signIns.key(in: request))
        hasShownKey = key != nil
    }

    private func adopt(_ newKey: String?) {
        let entry = newKey.flatMap { signIns[$0] }
        (key, hasShownKey, watch) = (entry == nil ? nil : newKey, false, nil)
        if let key, let entry {
            let ended = signIns.endings.filter { $0.contains(key) }.map { _ in }
            let expired = signIns.clock.after(.milliseconds(entry.expires - signIns.clock.now()))
            watch = DisposeBag(
                disposing: Observable.merge(ended, expired).bind(with: self) { visit, _ in visit.adopt(nil) })
        }
        user.accept(entry?.user)
    }

    private func recognises(_ request: Request) -> Bool {
        guard signIns.key(in: request) == key else { return key != nil && !hasShownKey }
        hasShownKey = key != nil
        return true
    }
}

extension AppVisit: SignInDesk {
    package var visitor: Visitor { Visitor(user: user.value, address: anonymous.address, headers: anonymous.headers) }

    package var users: Observable<String?> { user.asObservable() }

    package func signIn(as user: String) {
        let (key, claim) = signIns.begin(for: user)
        tree.emit(Effect(scene: nil, name: "claim", value: .string(claim)))
        adopt(key)
    }

    package func signOut() { signIns.end { candidate, _ in candidate == key } }
}

extension AppVisit: SessionOwner {
    /// A page whose browser has signed in meanwhile, or as someone else, gets a new session.
    package func isResuming(with request: Request) -> Bool { recognises(request) }

    package func checkIsPosting(_ request: Request) throws(HTTPError) {
        guard key != nil, !recognises(request) else { return }
        throw HTTPError(401, "This session belongs to a sign-in whose cookie was not sent; send it with every request.")
    }
}

extension Visitor {
    init(sending request: Request, user: String? = nil) {
        self.init(user: user, address: request.peer, headers: request.headers.joinedByName)
    }
}
