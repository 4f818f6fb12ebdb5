import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineTesting
import VitrineViews

/// An object whose `controls` are posted to a declared screen, one after the other.
func fuzzInputs(_ bytes: [UInt8]) throws -> Bool {
    guard let controls = (try? JSON(parsing: bytes))?["controls"]?.array else { return false }
    let model = OrderViewModel()
    let client = HeadlessClient(scheduler: TestScheduler(initialClock: 0)) { OrderCoordinator(model) }
    let taken = controls.count { (try? client.send("control", $0, to: "vitrine:screen")) != nil }
    try expect(model.breaches.isEmpty, "a view model hears only what was on offer, and not \(model.breaches)")
    client.close()
    try expect(client.coordinatorCount == 0, "a viewer leaves nothing alive")
    return taken == controls.count
}

/// Notes whatever it hears that no person could have sent.
private final class OrderViewModel: ViewModel {
    struct Input {
        var name = Signal<String>.fromView
        var size = Signal<Int>.fromView
        var lock = Signal<Bool>.fromView
        var save = Signal<Void>.fromView
        var remove = Signal<Int>.fromView
    }

    struct Output {
        let lines: Driver<[Int]>
        let isLocked: Driver<Bool>
    }

    private(set) var breaches: [String] = []
    private var name = ""
    private let lines = BehaviorRelay(value: [1, 2, 3])
    private let isLocked = BehaviorRelay(value: false)
    private let bag = DisposeBag()

    func transform(input: Input) -> Output {
        input.name.emit(with: self, onNext: { $0.name = $1 }).disposed(by: bag)
        input.lock.emit(with: self, onNext: { $0.isLocked.accept($1) }).disposed(by: bag)
        input.size.emit(with: self, onNext: { $0.require([4, 5].contains($1), "another size") }).disposed(by: bag)
        input.save.emit(with: self, onNext: { model, _ in model.require(!model.name.isEmpty, "a form with no name") })
            .disposed(by: bag)
        input.remove.emit(with: self, onNext: { $0.remove($1) }).disposed(by: bag)
        return Output(lines: lines.asDriver(), isLocked: isLocked.asDriver())
    }

    private func remove(_ line: Int) {
        require(!isLocked.value, "a disabled button")
        require(lines.value.contains(line), "a row that is gone")
        lines.accept(lines.value.filter { $0 != line })
    }

    private func require(_ condition: Bool, _ breach: String) { if !condition { breaches.append(breach) } }
}

private final class OrderCoordinator: Coordinator<Never> {
    private let model: OrderViewModel

    init(_ model: OrderViewModel) { self.model = model }

    override func start() -> Observable<Never> {
        let scene = Scene()
        scene.show(model, input: .init()) {
            Form {
                TextField("Name", input: \.name).validate { $0.isEmpty ? "Enter a name." : nil }
                Picker("Size", input: \.size, options: [4, 5])
                Button("Save", input: \.save, role: .submit)
            }
            Toggle("Lock", input: \.lock, isOn: \.isLocked)
            List(\.lines, id: \.self) { line in
                Button("Remove", input: \.remove, value: line).disabled(\.isLocked)
            }
        }
        navigator.root(scene)
        return .never()
    }
}
