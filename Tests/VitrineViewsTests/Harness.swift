import Testing
import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineTesting
import VitrineViews

/// A view model whose Outputs a test sets, and which notes the Inputs that it hears.
final class Probe: ViewModel {
    struct Item: Identifiable, Equatable {
        let id: Int
        var name: String
        var isDone = false
    }

    struct Input {
        var tap = Signal<Void>.fromView
        var text = Signal<String>.fromView
        var other = Signal<String>.fromView
        var flag = Signal<Bool>.fromView
        var number = Signal<Int>.fromView
        var item = Signal<Item>.fromView
        var mark = Signal<(Int, Bool)>.fromView
    }

    struct Output {
        let text: Driver<String>
        let problem: Driver<String?>
        let flag: Driver<Bool>
        let figure: Driver<Double>
        let items: Driver<[Item]>
        let item: Driver<Item>
    }

    let text = PublishRelay<String>()
    let problem = PublishRelay<String?>()
    let flag = PublishRelay<Bool>()
    let figure = PublishRelay<Double>()
    let items = PublishRelay<[Item]>()
    let item = PublishRelay<Item>()
    private(set) var heard: [String] = []
    private(set) var hasCompleted = false
    var judge: ((String) -> String?)?
    private let bag = DisposeBag()

    func transform(input: Input) -> Output {
        Signal.merge(
            input.tap.map { "tap" }, input.text.map { "text \($0)" }, input.other.map { "other \($0)" },
            input.flag.map { "flag \($0)" }, input.number.map { "number \($0)" }, input.item.map { "item \($0.name)" },
            input.mark.map { "mark \($0) \($1)" }
        )
        .emit(with: self, onNext: { $0.heard.append($1) }).disposed(by: bag)
        input.text.emit(with: self, onNext: { probe, text in probe.judge.map { probe.problem.accept($0(text)) } })
            .disposed(by: bag)
        input.tap.emit(with: self, onCompleted: { $0.hasCompleted = true }).disposed(by: bag)
        return Output(
            text: text.state, problem: problem.state, flag: flag.state, figure: figure.state, items: items.state,
            item: item.state)
    }
}

extension PublishRelay {
    fileprivate var state: Driver<Element> { asDriver(onErrorDriveWith: .empty()) }
}

/// Presents whatever it is given.
final class Presenting: Coordinator<Never> {
    private let present: (Navigator) -> Void

    init(_ present: @escaping (Navigator) -> Void) { self.present = present }

    override func start() -> Observable<Never> {
        present(navigator)
        return .never()
    }
}

func open(_ present: @escaping (Navigator) -> Void) -> HeadlessClient {
    HeadlessClient(scheduler: TestScheduler(initialClock: 0)) { Presenting(present) }
}

func screen(_ probe: Probe, input: Probe.Input = .init(), @ViewBuilder<Probe> body: () -> Views<Probe>) -> Scene {
    let scene = Scene()
    scene.show(probe, input: input, body: body)
    return scene
}

func open(_ probe: Probe, @ViewBuilder<Probe> body: @escaping () -> Views<Probe>) -> HeadlessClient {
    open { $0.root(screen(probe, body: body)) }
}

/// Why `work` was refused, or nothing if it was not.
func refusal(_ work: () throws -> Void) -> String {
    do { try work() } catch { return "\(error)" }
    return ""
}

extension HeadlessClient {
    var outputs: [String: JSON] { scenes.last?.outputs ?? [:] }

    /// The id of the first node of that type, in the layout or in those of its rows.
    func id(ofFirst type: String) throws -> JSON {
        func search(_ json: JSON) -> JSON? {
            json["type"]?.string == type ? json["id"] : (json.array ?? json.object?.values)?.compactMap(search).first
        }
        return try #require(outputs.values.compactMap(search).first)
    }

    /// Posts what a page would not.
    func forge(_ control: JSON) -> String { refusal { try send("control", control, to: "vitrine:screen") } }
}
