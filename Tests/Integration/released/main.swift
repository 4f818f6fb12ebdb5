// The notes app as the first release's manual had it, with JavaScript views.
import VitrineFlow
import VitrineLive
import VitrineRx

struct ListViewModel: ViewModel {
    struct Input { let written: Signal<String> }
    struct Output { let notes: Driver<[String]>, toast: Signal<String> }

    func transform(input: Input) -> Output {
        let notes = input.written.scan([]) { $0 + [$1] }.asDriver(onErrorJustReturn: [])
        return Output(notes: notes.startWith([]), toast: input.written.map { "Saved \($0)" })
    }
}

final class ListCoordinator: Coordinator<Never> {
    private lazy var write = Action<Void, String> { [unowned self] in coordinate(to: WriteCoordinator()) }

    override func start() -> Observable<Never> {
        let scene = Scene(kind: "list", route: "/")
        scene.input("write").emit(to: write.inputs).disposed(by: disposeBag)
        let written = write.elements.asSignal(onErrorSignalWith: .empty())
        let output = ListViewModel().transform(input: .init(written: written))
        scene.output("notes", output.notes)
        scene.effect("toast", output.toast)
        navigator.root(scene)
        return .never()
    }

    override func navigate(to route: Route) -> Bool {
        if super.navigate(to: route) { return true }
        if route == "/write" { write.execute() }
        return route == "/write"
    }
}

final class WriteCoordinator: Coordinator<String> {
    override func start() -> Observable<String> {
        let scene = Scene(kind: "write", route: "/write")
        let text = scene.input("save", as: String.self)
        navigator.push(scene)
        return text.asObservable().filter { !$0.isEmpty }
    }
}

LiveApp(title: "Notes", views: "Views").run { ListCoordinator() }
