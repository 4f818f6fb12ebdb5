import VitrineFlow
import VitrineRx

/// Signs a user out. Success has no Output: it changes the visit's rights, and so the app's flow.
struct AccountViewModel: ViewModel {
    struct Input {
        let signOut: Signal<Void>
    }

    struct Output {
        /// Not a `Signal`, whose sharing every signed-in viewer would pay for.
        let toast: Observable<String>
    }

    let signOut: () -> Single<Void>

    func transform(input: Input) -> Output {
        let failures = input.signOut.asObservable().flatMapFirst { [signOut] in
            signOut().outcome.compactMap { $0.complaint.map { "You are still signed in: \($0)." } }
        }
        return Output(toast: failures)
    }
}
