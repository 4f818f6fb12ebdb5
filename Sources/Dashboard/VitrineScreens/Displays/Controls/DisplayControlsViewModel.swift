import VitrineAccess
import VitrineBoards
import VitrineFlow
import VitrineRx

/// Steers and revokes one display, or all of them.
struct DisplayControlsViewModel: ViewModel {
    enum Target {
        case all
        case display(id: String)

        /// As a sentence has it.
        var noun: String { if case .all = self { "every display" } else { "this display" } }

        fileprivate var name: String { if case .display(let id) = self { id } else { "*" } }
    }

    struct Input {
        /// A command that could not be read is a toast, like any other failure.
        let command: Signal<Result<DisplayCommand, any Error>>
        /// Confirmed already.
        let revoke: Signal<Void>
    }

    struct Output {
        let playlists: Driver<[String]>
        let routes: Driver<[Route]>
        let toast: Signal<String>
    }

    let target: Target
    let displays: Displays
    let wall: Wall
    let admin: Author

    func transform(input: Input) -> Output {
        let commands = input.command.asObservable().flatMap { displays.send($0, to: target.name, by: admin).outcome }
            .map { $0.complaint ?? receipt }
        let revocations = input.revoke.asObservable().flatMap { displays.revoke(target.name, by: admin).outcome }
            .map { $0.complaint ?? "Revoked." }
        let outline = wall.outline.asDriver()
        return Output(
            playlists: outline.map(\.playlistNames), routes: outline.map { $0.boards.map(\.route) },
            toast: Observable.merge(commands, revocations).asSignal(onErrorSignalWith: .empty()))
    }

    private var receipt: String {
        let isCovered = (try? displays.matching(target.name))?.contains(where: displays.isTakenOver) == true
        return "Sent to \(target.noun)\(isCovered ? ", but a takeover hides it for now" : "")."
    }
}
