import VitrineHTTP
import VitrineJSON
import VitrineLoop
import VitrineRx
import VitrineStore
import VitrineSupport

/// The issuer's replies that have signed someone in, on any node, for as long as they could do so again.
struct UsedReplies {
    private static let collection = "used-replies"
    private static let refusal = HTTPError(
        400, "This reply of the issuer's has been used already, and is good only once.")

    let store: any Store
    let clock: Clock

    /// Asking the issuer would not do: it may take a code twice, or punish that by ending the first sign-in.
    func requireUnused(_ state: String) throws(HTTPError) {
        guard store.records(in: Self.collection)[state.digest] == .none else { throw Self.refusal }
    }

    /// Of two who use the same at once, one fails.
    func use(_ state: String) -> Single<Void> {
        let mark: JSON = ["time": .integer(clock.now()), "by": .string(randomToken())]
        return store.addRecord(mark, for: state.digest, in: Self.collection).map {
            let all = store.records(in: Self.collection)
            guard all[state.digest] == mark else { throw Self.refusal }
            let oldest = clock.now() - 2 * SignInAttempt.lifetime.milliseconds
            for (key, used) in all where used["time"]?.int ?? 0 < oldest {
                _ = store.setRecord(nil, for: key, in: Self.collection).subscribe { _ in }
            }
        }
    }
}
