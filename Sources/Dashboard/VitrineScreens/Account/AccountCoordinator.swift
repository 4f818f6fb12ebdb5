import VitrineAccess
import VitrineBoards
import VitrineFlow
import VitrineRx
import VitrineWidgets

/// Shows who is signed in, and lets them sign out or, as an admin, share a board.
final class AccountCoordinator: Coordinator<Never> {
    private let name: String
    private let role: Role
    private let visit: Visit
    private let shares: Shares

    init(name: String, role: Role, visit: Visit, shares: Shares) {
        self.name = name
        self.role = role
        self.visit = visit
        self.shares = shares
    }

    override func start() -> Observable<Never> {
        let scene = Scene(kind: "account")
        scene.output("name", constant: name)
        let output = AccountViewModel(signOut: visit.signOut).transform(input: .init(signOut: scene.input("signOut")))
        output.toast.subscribe(onNext: navigator.toast).disposed(by: disposeBag)
        let dialogs = role == .admin ? scene.input("share").asObservable().flatMapFirst { self.share() } : .never()
        navigator.root(scene)
        return dialogs
    }

    private func share() -> Observable<Never> {
        let route = navigator.route ?? Destination.home.route
        let dialog = ShareCoordinator(board: Destination(route).boardID, choice: BoardChoice(route), shares: shares)
        return coordinate(to: dialog).ignoreElements()
    }
}
