import Testing
import VitrineFlow
import VitrineRx
import VitrineTesting

struct TaskTests {
    private final class Question: Coordinator<String> {
        private let kind: String

        init(_ kind: String) { self.kind = kind }

        override func start() -> Observable<String> {
            let scene = Scene(kind: kind)
            let answer = scene.input("answer", as: String.self)
            navigator.push(scene)
            return answer.asObservable()
        }
    }

    /// Has no scene of its own. Back on its second step returns to the first.
    private final class Wizard: Coordinator<String> {
        override func start() -> Observable<String> {
            Maybe.create { [self] in
                while let first = try await result(of: Question("first")) {
                    if let second = try await result(of: Question("second")) { return first + second }
                }
                return nil
            }.asObservable()
        }
    }

    private final class Home: Coordinator<Never> {
        let scene = Scene(kind: "home", route: "/")

        override func start() -> Observable<Never> {
            navigator.root(scene)
            return .never()
        }
    }

    private let scheduler = TestScheduler(initialClock: 0)
    private let home = Home()
    private let client: HeadlessClient

    init() { client = HeadlessClient(scheduler: scheduler) { [home] in home } }

    private func onLoop(_ action: () -> Void) { MainScheduler.mock(scheduler: scheduler, action: action) }

    @Test func awaitedChildrenFollowEachOtherThroughBack() throws {
        var results: [String?] = []
        onLoop { home.task { [home] in results.append(try await home.result(of: Wizard())) } }
        try client.send("answer", "x", to: "first")
        try client.back()
        #expect(client.scenes.map(\.kind) == ["home", "first"])
        try client.send("answer", "a", to: "first")
        try client.send("answer", "b", to: "second")
        #expect(client.coordinatorCount == 1 && results == ["ab"])
    }

    @Test func backOutOfTheFirstStepGivesNil() throws {
        var results: [String?] = []
        onLoop { home.task { [home] in results.append(try await home.result(of: Wizard())) } }
        #expect(client.coordinatorCount == 3)
        try client.back()
        #expect(client.coordinatorCount == 1 && results == [nil])
    }

    @Test func parentThatShowsNothingAfterBackStillEnds() throws {
        final class Idle: Coordinator<Never> {
            override func start() -> Observable<Never> {
                task { [self] in _ = try await result(of: Question("only")) }
                return .never()
            }
        }
        onLoop { home.coordinate(to: Idle()).subscribe().disposed(by: home.disposeBag) }
        #expect(client.coordinatorCount == 3)
        try client.back()
        #expect(client.coordinatorCount == 1)
    }

    @Test func endOfTheSessionCancelsACoordinatorsTask() {
        var wasCancelled = false
        onLoop {
            home.task { [home] in
                defer { wasCancelled = Task.isCancelled }
                _ = try await home.result(of: Question("first"))
            }
        }
        #expect(client.coordinatorCount == 2)
        client.close()
        #expect(client.coordinatorCount == 0 && wasCancelled)
    }

    @Test func leavingCancelsAScenesTaskThoughThatHoldsTheScene() throws {
        weak var released: Scene?
        var ticks = 0
        onLoop {
            let scene = Scene(kind: "clock")
            released = scene
            scene.task { [scheduler] in
                while true {
                    try await scheduler.sleep(for: .seconds(10))
                    ticks += 1
                    _ = scene
                }
            }
            home.navigator.push(scene)
        }
        scheduler.advanceTo(25)
        try client.back()
        scheduler.advanceTo(100)
        #expect(ticks == 2 && released == nil)
    }
}
