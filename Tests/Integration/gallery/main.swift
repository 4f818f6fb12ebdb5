// Every view of VitrineViews, and a JavaScript view that tries the runtime's edges.
import VitrineFlow
import VitrineLive
import VitrineRx
import VitrineViews

final class Gallery: Coordinator<Never> {
    override func start() -> Observable<Never> {
        let scene = Scene(route: "/")
        scene.show(Nothing(), input: ()) {
            Title("Gallery")
            for page in ["form", "tasks", "figures", "mixed", "edges"] { Link(page, route: Route(path: [page])) }
        }
        navigator.root(scene)
        return .never()
    }

    override func navigate(to route: Route) -> Bool {
        if super.navigate(to: route) { return true }
        switch route {
        case "/form": navigator.push(signUp(at: route))
        case "/dialog": navigator.modal(signUp(at: route))
        case "/tasks": navigator.push(tasks())
        case "/figures": navigator.push(figures())
        case "/mixed": pushMixed()
        case "/edges": navigator.push(edges())
        default: return false
        }
        return true
    }

    private func pushMixed() {
        let scene = Scene(route: "/mixed")
        let output = scene.show(Counter(), input: .init(add: .fromView)) {
            Title("Mixed")
            Text(\.count) { "Swift counts \($0)" }
            ScriptView("stepper").output("count", \.count).input("add", \.add)
            Section("Side") { Slot("side") }
        }
        scene.effect("toast", output.count.skip(1).map { "Now \($0)" }.asSignal(onErrorSignalWith: .empty()))
        navigator.push(scene)
        let side = Scene()
        side.show(Nothing(), input: ()) { Text("In the slot") }
        navigator.embed(side, in: "side", of: scene)
    }

    private func edges() -> Scene {
        let scene = Scene(kind: "edges", route: "/edges")
        scene.output("count", scene.input("count", as: Int.self).asDriver(onErrorJustReturn: 0))
        return scene
    }
}

struct Nothing: ViewModel {
    func transform(input: Void) {}
}

struct Counter: ViewModel {
    struct Input { let add: Signal<Int> }
    struct Output { let count: Driver<Int> }

    func transform(input: Input) -> Output {
        Output(count: input.add.scan(0, accumulator: &+).asDriver(onErrorJustReturn: 0).startWith(0))
    }
}

LiveApp(title: "Gallery", views: "Views").run { Gallery() }
