import VitrineAccess
import VitrineBoards
import VitrineFlow
import VitrineRx
import VitrineWidgets

/// Shows who is signed in, and lets them sign out or, as an admin, share a board.
final class AccountCoordinator: Coordinator<Never> {
    private let person: Person
    private let visit: Visit
    private let shares: Shares

    init(_ person: Person, visit: Visit, shares: Shares) {
        (self.person, self.visit, self.shares) = (person, visit, shares)
    }

    override func start() -> Observable<Never> {
        let scene = Scene(kind: "account")
        scene.output("name", constant: person.name)
        let signOut = person.canSignOut ? scene.input("signOut") : .never()
        let output = AccountViewModel(signOut: visit.signOut).transform(input: .init(signOut: signOut))
        output.toast.subscribe(onNext: navigator.toast).disposed(by: disposeBag)
        let dialogs =
            visit.rights.isAdmin ? scene.input("share").asObservable().flatMapFirst { self.share() } : .never()
        navigator.root(scene)
        return dialogs
    }

    private func share() -> Observable<Never> {
        let route = navigator.route ?? Destination.home.route
        let dialog = ShareCoordinator(
            board: Destination(route).boardID, choice: BoardChoice(route), shares: shares, admin: visit.author)
        return coordinate(to: dialog).ignoreElements()
    }
}
