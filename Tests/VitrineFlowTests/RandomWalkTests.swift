import Testing
import VitrineFlow
import VitrineJSON
import VitrinePropertyTestSupport
import VitrineRx
import VitrineTesting

/// Counts the starts and ends of every coordinator of a walk.
private final class Ledger {
    let make = Workshop()
    let shared = Scene(kind: "shared", id: "shared")
    var ends: [Int] = []
    var reports: [Int] = []
}

/// A screen that can make every transition, and start more of its kind in every way.
private final class Wanderer: Coordinator<Int> {
    private let ledger: Ledger
    private let presentation: Workshop.Presentation
    private let number: Int

    static func make(_ presentation: Workshop.Presentation, _ ledger: Ledger) -> Wanderer {
        ledger.make.track(Wanderer(presentation, ledger))
    }

    private init(_ presentation: Workshop.Presentation, _ ledger: Ledger) {
        (self.presentation, self.ledger, number) = (presentation, ledger, ledger.ends.count)
        ledger.ends.append(0)
    }

    override func start() -> Observable<Int> {
        Disposables.create { self.ledger.ends[self.number] += 1 }.disposed(by: disposeBag)
        let scene = ledger.make.scene("wanderer", route: number % 3 == 0 ? nil : Route(path: ["w", "\(number)"]))
        scene.output("number", constant: number)
        scene.isDismissible = number % 7 != 0
        for (name, move) in moves {
            scene.input(name).emit(onNext: { [weak scene] in scene.map(move) }).disposed(by: disposeBag)
        }
        let finish = scene.input("finish").asObservable().map { 1 }
        let fail = scene.input("fail").asObservable().map { () -> Int in throw RxError.timeout }
        switch presentation {
        case .root: navigator.root(scene)
        case .push: navigator.push(scene)
        case .modal: navigator.modal(scene)
        }
        return .merge(finish, fail, .never())
    }

    override func navigate(to route: Route) -> Bool {
        if super.navigate(to: route) { return true }
        if route.path.last == "new" { follow(coordinate(to: Self.make(.push, ledger))) }
        return route.path.last == "new"
    }

    private var moves: [(String, (Scene) -> Void)] {
        let (ledger, make) = (ledger, ledger.make)
        let tabs = ["a", "b"].map { Tab(id: $0, title: $0, route: Route(path: [$0])) { Self.make(.root, ledger) } }
        let alert = { make.track(AlertCoordinator(title: "?", choices: [.init("a", value: 1)])) }
        return [
            ("push", { _ in self.follow(self.coordinate(to: Self.make(.push, ledger))) }),
            ("modal", { _ in self.follow(self.coordinate(to: Self.make(.modal, ledger))) }),
            ("root", { _ in self.follow(self.coordinate(to: Self.make(.root, ledger))) }),
            ("slot", { self.follow(self.coordinate(to: Self.make(.root, ledger), in: "side", of: $0)) }),
            ("tabs", { _ in self.follow(self.coordinate(to: make.track(TabBarCoordinator(title: "", tabs: tabs)))) }),
            ("alert", { _ in self.follow(self.coordinate(to: alert())) }),
            ("share", { self.navigator.embed(ledger.shared, in: "side", of: $0) }),
            ("path", { _ in self.navigator.push([make.scene("plain"), make.scene("plain")]) }),
            ("pop", { _ in self.navigator.pop() }),
            ("popTo", { self.navigator.popTo($0) }),
            ("popToRoot", { _ in self.navigator.popToRoot() }),
        ]
    }

    private func follow(_ child: Observable<some Any>) {
        let index = ledger.reports.count
        ledger.reports.append(0)
        _ = child.materialize().filter(\.isStopEvent).subscribe(onNext: { [ledger] _ in ledger.reports[index] += 1 })
    }
}

struct RandomWalkTests {
    @Test(arguments: 1...40 as ClosedRange<UInt64>)
    func anyWalkKeepsTheTreeWellFormedAndLeavesNothingAlive(seed: UInt64) throws {
        let ledger = Ledger()
        let scheduler = TestScheduler(initialClock: 0, simulateProcessingDelay: false)
        let client = HeadlessClient(scheduler: scheduler) { Wanderer.make(.root, ledger) }
        let sharedVisibility = Journal(ledger.shared.isVisible)
        var random = SeededGenerator(seed: seed)
        var history: [Route] = ["/", "/nowhere", "/new", "/a", "/b/new"]

        for _ in 0..<150 {
            // Many steps are refused, as stale or covered Inputs are. They must then do no harm.
            switch random.number(below: 20) {
            case 0, 1: try? client.back()
            case 2, 3: try? client.navigate(to: random.pick(history))
            case 4:
                client.disconnect()
                scheduler.advanceTo(scheduler.clock + random.pick([1, 1, 59, 61]))
                client.reconnect()
            default:
                guard let scene = client.scenes.suffix(3).randomElement(using: &random),
                    let input = scene.inputs.randomElement(using: &random)
                else { break }
                try? client.send(input, .string(random.pick(["a", "b"])), to: scene.id)
            }
            if client.coordinatorCount == 0 { client.reconnect() }
            if client.scenes.allSatisfy(\.inputs.isEmpty) { try client.navigate(to: "/new") }
            history.append(client.route)
            try checkTree(client.scenes)
        }

        client.close()
        #expect(ledger.ends.count > 5)
        #expect(Set(ledger.ends) == [1])
        #expect(Set(ledger.reports) == [1])
        #expect(client.coordinatorCount == 0)
        #expect(ledger.make.survivors == [])
        #expect(sharedVisibility.events.last == "false")
    }

    private func checkTree(_ scenes: [SceneOnPage]) throws {
        var earlier: Set<String?> = []
        for scene in scenes {
            try #require((scene.presentation == "root") == earlier.isEmpty)
            try #require(earlier.isEmpty ? scene.parent == nil : earlier.contains(scene.parent))
            try #require(earlier.insert(scene.id).inserted, "\(scene.id) is in the tree twice")
            try #require((scene.outputs["number"] != nil) == (scene.kind == "wanderer"))
        }
    }
}
