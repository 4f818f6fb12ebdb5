import VitrineFlow
import VitrineHTTP

/// Whoever a session belongs to. A session without an owner takes any request that knows its secrets.
package protocol SessionOwner: VisitorSource {
    /// Whether a request with the session's event id may resume it. If not, it gets a new session.
    func isResuming(with request: Request) -> Bool
    /// Throws the refusal unless the request may send Inputs to the session.
    func checkIsPosting(_ request: Request) throws(HTTPError)
}
