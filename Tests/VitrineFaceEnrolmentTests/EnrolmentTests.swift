import Testing
import VitrineJSON
import VitrineRx
import VitrineTesting

@testable import VitrineFaceEnrolment

/// A device that does what the test says, and notes what it is told.
private final class ScriptedRecogniser: Recogniser {
    let advice = PublishSubject<String>()
    let found = PublishSubject<Face>()
    var nextStart = Single.just(())
    var commands: [String] = []

    var feedback: Observable<String> { advice }
    var faces: Observable<Face> { found }

    func start(scanning area: Area) -> Single<Void> {
        commands.append("start \(area.size)")
        return nextStart
    }

    func stop() { commands.append("stop") }
}

final class EnrolmentTests {
    enum WayOut: CaseIterable { case cancel, back, link, unknownLink, drop, face }

    private let scheduler = TestScheduler(initialClock: 0, simulateProcessingDelay: false)
    private let device = ScriptedRecogniser()
    private let client: HeadlessClient
    private weak var root: PeopleCoordinator?

    private var toasts: [JSON] { client.effects.map(\.value) }
    private var names: [String] { client.rows.flatMap { $0 } }

    init() throws {
        weak var made: PeopleCoordinator?
        client = HeadlessClient(scheduler: scheduler) { [device, scheduler] in
            let root = PeopleCoordinator(roster: Roster(), recogniser: device, scheduler: scheduler)
            made = root
            return root
        }
        root = made
        try client.tap("Enrol a face")
    }

    deinit {
        client.close()
        #expect(client.coordinatorCount == 0)
        #expect(root == nil)
        #expect(device.commands.last == "stop")
        #expect(!device.advice.hasObservers && !device.found.hasObservers)
    }

    private func resize(to size: Double) throws {
        try client.send("changeArea", ["x": 0.5, "y": 0.5, "size": .number(size)], to: "scan")
    }

    private func enrol(_ name: String) throws {
        device.found.onNext(Face(hue: 10))
        try client.fill("Name", with: name)
        try client.tap("Save")
    }

    @Test func aNamedFaceComesBackToTheList() throws {
        try enrol("  Ada   L ")
        #expect(client.route == "/" && client.scenes.count == 1)
        #expect(names == ["Ada L"])
        #expect(toasts == ["Enrolled Ada L"])
    }

    @Test(arguments: [(" ", "Enter a name."), (String(repeating: "a", count: 61), "Use at most 60 characters.")])
    func aBadNameIsRefusedWithAReason(name: String, problem: String) throws {
        #expect(throws: HeadlessClient.Refusal.self) { try self.enrol(name) }
        #expect(try client.view("Name").problem == problem)
        try client.navigate(to: "/")
        #expect(client.texts == ["People", "Nobody is enrolled yet."])
    }

    @Test func onlyTheLatestStartCounts() throws {
        let slow = PublishSubject<Void>()
        device.nextStart = slow.asSingle()
        try resize(to: 0.3)
        device.nextStart = .just(())
        try resize(to: 0.4)
        slow.onError(RxError.timeout)
        #expect(device.commands == ["start 0.6", "stop", "start 0.3", "stop", "start 0.4"])
        #expect(toasts == [])
    }

    @Test func aFailureToStartIsToldAndAnotherAreaTriesAgain() throws {
        device.nextStart = .error(SimulatedRecogniser.AreaTooSmall())
        try resize(to: 0.1)
        #expect(toasts == ["Cannot scan: the area is too small"])
        device.nextStart = .just(())
        try resize(to: 0.5)
        device.found.onNext(Face(hue: 10))
        #expect(try client.output("face", of: "portrait") == ["hue": 10])
    }

    @Test func feedbackIsThrottledToOneInFiveSeconds() {
        for second in 0...11 {
            scheduler.advanceTo(second)
            device.advice.onNext("\(second)")
        }
        #expect(toasts == ["0", "5", "10"])
    }

    @Test(arguments: WayOut.allCases)
    func leavingByAnyWayStopsTheDevice(way: WayOut) throws {
        switch way {
        case .cancel: try client.send("cancel", to: "scan")
        case .back: try client.back()
        case .link: try client.navigate(to: "/")
        case .unknownLink: try client.navigate(to: "/nowhere")
        case .drop: client.disconnect()
        case .face: device.found.onNext(Face(hue: 10))
        }
        scheduler.advanceTo(1)
        #expect(device.commands == ["start 0.6", "stop"])
    }

    @Test func goingBackFromTheNameScansTheSameAreaAgain() throws {
        try resize(to: 0.4)
        for hue in [10, 20] { device.found.onNext(Face(hue: hue)) }
        #expect(client.route == "/scan/name" && client.scenes.count == 3)
        try client.back()
        #expect(device.commands.suffix(3) == ["start 0.4", "stop", "start 0.4"])
    }

    @Test func aLinkToAFaceThatHasGoneStartsAScanThatCounts() throws {
        try client.navigate(to: "/scan/name")
        #expect(client.route == "/scan")
        try enrol("Ada")
        #expect(names == ["Ada"])
    }

    @Test func removingAsksFirst() throws {
        try enrol("Ada")
        try client.tap("Remove Ada")
        try client.tap("Keep")
        #expect(names == ["Ada"])
        try client.tap("Remove Ada")
        try client.tap("Remove")
        #expect(names == [])
    }
}
