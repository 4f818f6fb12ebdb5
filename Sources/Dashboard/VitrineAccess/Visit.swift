import VitrineFlow
import VitrineHTTP
import VitrineLive
import VitrineRx

/// Who is at the other end of one session. The session belongs to the credential that opened it or that it earned.
package final class Visit {
    /// The client's IP address, through any trusted proxies.
    package let address: String
    /// Whether it came by a link whose key is not, or no longer, good.
    package let cameWithVoidKey: Bool

    package private(set) var rights: Rights
    package var rightsDidChange: (() -> Void)?

    private let gate: Gate
    private let tree: SceneTree
    private var pass: Pass?
    /// What the client presents until it has claimed what it earned.
    private var formerPass: Pass?

    /// A browser that is both signed in and paired counts as the user, unless `prefersDisplay`.
    package init(_ request: Request, tree: SceneTree, gate: Gate, prefersDisplay: Bool = false) {
        self.gate = gate
        self.tree = tree
        address = gate.address(of: request)
        cameWithVoidKey = request.linkKey.map { gate.credentials.credential(forKey: $0) == nil } ?? false
        let passes = gate.passes(in: request)
        pass =
            passes.first { if case .display? = gate.holder(of: $0) { prefersDisplay } else { false } } ?? passes.first
        rights = gate.rights(of: pass)
        gate.observers.add(self)
        if case .proxied(let user, _, _)? = pass, gate.audit.isNewcomer(fromProxy: user.name) {
            author.note(Deed(.signIn, inGroups: user.groups))
        }
    }

    deinit { gate.observers.noteDeparture() }

    package var author: Author { Author(rights.holder, at: address, in: gate.audit) }

    /// Stores a new credential, gives the session its rights, and emits the `claim` that the page trades for a cookie.
    package func earn(_ grant: Grant) -> Single<Void> {
        let expires = Cookie(for: grant) == .signIn ? gate.clock.now() + Cookie.signIn.lifetime.milliseconds : nil
        return gate.credentials.issueUnclaimed(grant, expires: expires).map { [self] issued in
            if !isAwaitingClaim { formerPass = pass }
            pass = .stored(id: issued.credential.id)
            tree.emit(Effect(scene: nil, name: "claim", value: .string(issued.secret)))
            reviewRights()
            if case .user(let person) = rights.holder { author.note(Deed(.signIn, inGroups: person.groups)) }
        }
    }

    /// Ends the sign-in behind this session, and so behind every other page of the same browser.
    package func signOut() -> Single<Void> {
        guard case .stored(let id)? = pass else { return .just(()) }
        return gate.signOut([id], from: address)
    }

    private var isAwaitingClaim: Bool {
        guard case .stored(let id)? = pass else { return false }
        return gate.credentials[id]?.isClaimed == false
    }

    /// The credential that the client must show.
    private var expectedPass: Pass? {
        (isAwaitingClaim ? formerPass : pass).flatMap { gate.holder(of: $0) == nil ? nil : $0 }
    }
}

extension Visit: RightsObserver {
    func reviewRights() {
        if let pass, gate.holder(of: pass) == nil {
            self.pass = nil
            if case .share = rights.holder { tree.end() }
        }
        let current = gate.rights(of: pass)
        guard current != rights else { return }
        rights = current
        rightsDidChange?()
    }
}

extension Visit: SessionOwner {
    /// Without headers, which every viewer of a wall would have to keep.
    package var visitor: Visitor { Visitor(user: rights.person?.name, address: address) }

    /// A page whose browser has signed in meanwhile gets a new session, with the new rights.
    package func isResuming(with request: Request) -> Bool {
        let presented = gate.passes(in: request)
        guard let expectedPass else { return isAwaitingClaim || presented.isEmpty }
        return recognises(expectedPass, among: presented)
    }

    /// What a proxy says of someone now takes the place of what it has said before.
    private func recognises(_ expected: Pass, among presented: [Pass]) -> Bool {
        guard let current = presented.first(where: expected.isSame) else { return false }
        if current != expected, pass == expected {
            pass = current
            reviewRights()
        }
        return true
    }

    package func checkIsPosting(_ request: Request) throws(HTTPError) {
        guard let expectedPass else { return }
        let presented = gate.passes(in: request)
        guard !recognises(expectedPass, among: presented) else { return }
        throw HTTPError(
            presented.isEmpty ? 401 : 403,
            "This session belongs to a credential that was not sent; send its cookie, token or key with every request.")
    }
}
