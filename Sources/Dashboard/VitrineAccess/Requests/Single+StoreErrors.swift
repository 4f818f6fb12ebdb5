import VitrineHTTP
import VitrineRx
import VitrineStore

extension Single<Response> {
    /// Answers a failed write with its cause, rather than as a fault of the server's.
    package func explainingStoreErrors() -> Single<Response> {
        self.catch { error in
            guard let refusal = error as? StoreError else { throw error }
            let status =
                switch refusal.kind {
                case .tooLarge: 413
                case .full: 507
                case .unavailable, .unconfirmed: 503
                }
            let outcome = refusal.kind == .unconfirmed ? "It may not have been done" : "Nothing was changed"
            throw HTTPError(status, "\(outcome): \(refusal).")
        }
    }
}
