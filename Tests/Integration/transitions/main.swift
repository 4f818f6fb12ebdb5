import VitrineFlow
import VitrineLive
import VitrineRx

/// Screens with a button for each transition. A screen's name tells how it was reached.
final class Tour: Coordinator<Never> {
    private let name: String

    init(_ name: String) { self.name = name }

    override func start() -> Observable<Never> {
        navigator.root(screen(name))
        return .never()
    }

    private func screen(_ name: String, above base: Scene? = nil) -> Scene {
        let scene = Scene(kind: "tour")
        scene.output("title", constant: name)
        let next = { [unowned scene] (step: String) in self.screen("\(name) \(step)", above: base ?? scene) }
        let moves: KeyValuePairs<String, () -> Void> = [
            "root": { self.navigator.root(self.screen("new root"), animated: true) },
            "push": { self.navigator.push(next("push")) },
            "path": { self.navigator.push([next("first"), next("second")]) },
            "modal": { self.navigator.modal(next("modal")) },
            "pop": { self.navigator.pop() },
            "popTo": { [weak base] in if let base { self.navigator.popTo(base) } },
            "popToRoot": { self.navigator.popToRoot() },
            "slot": { [unowned scene] in self.navigator.embed(next("slot"), in: "side", of: scene, animated: true) },
            "alert": { self.ask() },
            "vanish": { self.withdrawBeneath(next("survivor")) },
        ]
        for (input, move) in moves { scene.input(input).emit(onNext: move).disposed(by: scene.disposeBag) }
        return scene
    }

    private func ask() {
        let question = AlertCoordinator(
            title: "Delete it?", message: "This cannot be undone.",
            choices: [
                .init("Keep", role: .cancel, value: "Kept"), .init("Delete", role: .destructive, value: "Deleted"),
            ])
        coordinate(to: question).subscribe(onNext: navigator.toast).disposed(by: disposeBag)
    }

    /// Pushes `scene` over a child's, and ends that child on its Input `withdraw`.
    private func withdrawBeneath(_ scene: Scene) {
        let child = coordinate(to: Filler()).subscribe()
        scene.input("withdraw").emit(onNext: child.dispose).disposed(by: scene.disposeBag)
        navigator.push(scene)
    }
}

final class Filler: Coordinator<Never> {
    override func start() -> Observable<Never> {
        navigator.push(Scene(kind: "tour"))
        return .never()
    }
}

LiveApp(title: "Tour", views: "Views").run {
    let tabs = ["one", "two"].map { name in Tab(id: name, title: name, route: Route(path: [name])) { Tour(name) } }
    return TabBarCoordinator(title: "Tour", tabs: tabs)
}
