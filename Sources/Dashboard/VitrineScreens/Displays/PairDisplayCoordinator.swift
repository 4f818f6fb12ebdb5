import VitrineBoards
import VitrineFlow
import VitrineJSON
import VitrineRx

/// Asks for a screen's code, a name and a playlist. Its result is the new display.
final class PairDisplayCoordinator: Coordinator<Display> {
    private let displays: Displays
    private let wall: Wall

    init(displays: Displays, wall: Wall) {
        self.displays = displays
        self.wall = wall
    }

    override func start() -> Observable<Display> {
        let scene = Scene(kind: "pairDisplay")
        let pair = Action<JSON, Display> { [displays] in displays.add($0).asObservable() }
        let submit = scene.input("submit") { form in
            guard form["code"]?.string != nil else {
                throw WrongValue(expected: #"{"code", "name", "playlist"}"#)
            }
            return form
        }
        submit.emit(onNext: { pair.execute($0) }).disposed(by: disposeBag)
        let failures = pair.underlyingError.map { "\($0)" }
        scene.output("alertMessage", failures.map(String?.some).asDriver(onErrorJustReturn: nil).startWith(nil))
        scene.output("playlists", wall.outline.asDriver().map(\.playlistNames))
        let cancel = scene.input("cancel")
        navigator.modal(scene)
        return pair.elements.take(until: cancel.asObservable())
    }
}
