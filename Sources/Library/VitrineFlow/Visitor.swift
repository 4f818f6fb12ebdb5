import VitrineRx

/// Who is at the other end of a session or a request.
public struct Visitor: Sendable, Equatable {
    /// The name that they signed in with, or nil.
    public var user: String?
    /// The IP address that connected, which behind a proxy is the proxy's.
    public var address: String
    /// What their browser sent, by names in lower case, such as `accept-language`. The dashboard keeps none.
    public var headers: [String: String]

    /// A visitor, as for a test.
    public init(user: String? = nil, address: String = "127.0.0.1", headers: [String: String] = [:]) {
        self.user = user
        self.address = address
        self.headers = headers
    }
}

/// Knows who a session's visitor is.
package protocol VisitorSource: AnyObject {
    var visitor: Visitor { get }
}

/// One that leaves it to the app to say who that is.
package protocol SignInDesk: VisitorSource {
    /// Now, and on each change.
    var users: Observable<String?> { get }
    func signIn(as user: String)
    func signOut()
}

extension Navigating {
    /// Who is looking, from `start()` until this coordinator ends.
    public var visitor: Visitor { navigator.tree?.delegate?.visitorSource?.visitor ?? Visitor(address: "") }

    /// Ends the visitor's sign-in to a ``SignInCoordinator``, on every page of their browser.
    public func signOut() { signInDesk?.signOut() }

    var signInDesk: (any SignInDesk)? { navigator.tree?.delegate?.visitorSource as? any SignInDesk }
}
