import VitrineAccess
import VitrineBoards
import VitrineFlow
import VitrineJSON
import VitrineRx

/// Asks for a password. It has no result: what the visit earns changes its rights, and so the app's flow.
final class LoginCoordinator: Coordinator<Never> {
    private let route: Route
    private let visit: Visit
    private let passwords: PasswordCheck

    /// The screen keeps the route that was asked for, so that a deep link outlives a reload or a restart.
    init(at route: Route, visit: Visit, passwords: PasswordCheck) {
        self.route = route
        self.visit = visit
        self.passwords = passwords
    }

    override func start() -> Observable<Never> {
        let scene = Scene(kind: "login", route: route)
        let notice = visit.cameWithVoidKey ? "This link has expired or was revoked." : nil
        let viewModel = LoginViewModel(notice: notice, asksForToken: passwords.asksForToken) {
            [visit, passwords] form in
            passwords.check(name: form.username, password: form.password, from: visit.address).flatMap(visit.earn)
        }
        let output = viewModel.transform(input: .init(submit: scene.input("submit", reading: Self.form)))
        scene.output("title", constant: "Sign in")
        scene.output("asksForToken", output.asksForToken)
        scene.output(
            "singleSignOn",
            passwords.singleSignOnTitle.map { [route] in $0.map { Self.offer(called: $0, from: route) } }
                .asDriver(onErrorJustReturn: nil))
        scene.output("isLoading", output.isLoading)
        scene.output("alertMessage", output.alertMessage)
        navigator.root(scene)
        return .never()
    }

    /// The trip to the issuer leaves the page, so it is a link and no Input.
    private static func offer(called title: String, from route: Route) -> [String: String] {
        let next = if case .login(let next) = Destination(route) { next ?? Destination.home.route } else { route }
        return ["title": title, "route": SingleSignOn.route(next: next)]
    }

    /// Unlike a decoder's, this complaint quotes nothing of the value.
    private static func form(from value: JSON) throws -> LoginViewModel.Form {
        guard let password = value["password"]?.string else {
            throw WrongValue(expected: #"{"username": TEXT, "password": TEXT}."#)
        }
        return LoginViewModel.Form(username: value["username"]?.string ?? "", password: password)
    }
}
