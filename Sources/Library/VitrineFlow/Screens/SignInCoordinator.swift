import VitrineRx

/// Puts an app's screens behind its own sign-in, which the browser keeps across reloads.
///
/// ```swift
/// app.run { SignInCoordinator(form: { PasswordCoordinator() }, content: { NotesCoordinator(user: $0) }) }
/// ```
///
/// A link that is opened before signing in is followed afterwards.
public final class SignInCoordinator<Result>: Coordinator<Result> {
    private let form: () -> Coordinator<String>
    private let content: (String) -> Coordinator<Result>
    private var wanted: Route?
    /// The form's first scene, if that has no address of its own.
    private weak var addressless: Scene?

    /// `form` checks who the visitor is, and gives their name as its result. `content` runs only once it has.
    public init(form: @escaping () -> Coordinator<String>, content: @escaping (_ user: String) -> Coordinator<Result>) {
        self.form = form
        self.content = content
    }

    /// Shows the form or the content, and switches whenever the visitor signs in or out.
    public override func start() -> Observable<Result> {
        guard let desk = signInDesk else { return .error(NoDesk()) }
        let outcome = ReplaySubject<Result>.create(bufferSize: 1)
        var running: DisposeBag?
        desk.users.bind { [self] user in
            if user == nil && running != nil { wanted = navigator.route }
            // The old flow goes first, so that nothing of one visitor's outlives their sign-in.
            _ = running.take()
            let bag = DisposeBag()
            running = bag
            if let user { showContent(to: user, outcome, bag) } else { showForm(desk, outcome, bag) }
        }.disposed(by: disposeBag)
        return outcome
    }

    /// Hands the route to the content. Until there is any, it keeps one that the form does not know for later.
    public override func navigate(to route: Route) -> Bool {
        if super.navigate(to: route) { return true }
        guard visitor.user == nil else { return false }
        navigator.popToRoot()
        wanted = route
        addressless?.route = route
        return true
    }

    private func showContent(to user: String, _ outcome: ReplaySubject<Result>, _ bag: DisposeBag) {
        let route = wanted.take()
        coordinate(to: content(user)).subscribe(outcome).disposed(by: bag)
        if let route { navigator.follow(route) }
    }

    private func showForm(_ desk: any SignInDesk, _ outcome: ReplaySubject<Result>, _ bag: DisposeBag) {
        coordinate(to: form()).first()
            .subscribe(
                onSuccess: { user in
                    if let user { desk.signIn(as: user) } else { outcome.onCompleted() }
                }, onFailure: outcome.onError
            ).disposed(by: bag)
        // The address stays, so that a reload at the form does not lose it.
        guard visitor.user == nil, let first = navigator.place?.stack.nodes.first?.scene, first.route == nil else {
            return
        }
        addressless = first
        first.route = wanted
    }

    private struct NoDesk: Error, CustomStringConvertible {
        let description = "A SignInCoordinator runs only in a LiveApp; the dashboard has a sign-in of its own"
    }
}
