import Testing
import VitrineFlow
import VitrineRx
import VitrineTesting

struct SignInTests {
    private final class Form: Coordinator<String> {
        override func start() -> Observable<String> {
            let scene = Scene(kind: "form")
            let name = scene.input("name", as: String.self)
            navigator.root(scene)
            return name.asObservable()
        }
    }

    private final class Desk: Coordinator<Never> {
        override func start() -> Observable<Never> {
            let scene = Scene(kind: "desk", route: "/")
            scene.output("who", constant: [visitor.user, visitor.address, visitor.headers["accept-language"]])
            scene.input("leave").emit(onNext: signOut).disposed(by: disposeBag)
            navigator.root(scene)
            return .never()
        }

        override func navigate(to route: Route) -> Bool {
            if super.navigate(to: route) { return true }
            if route == "/drawer" { navigator.push(Scene(kind: "drawer", route: route)) }
            return route == "/drawer"
        }
    }

    /// Compiles only while a subclass may have members of these names.
    private final class Namesake: Coordinator<Never> {
        let visitor = "own"
        private func signOut() {}
    }

    private let scheduler = TestScheduler(initialClock: 0)

    private func open(_ route: Route = "/", as visitor: Visitor = Visitor()) -> HeadlessClient {
        HeadlessClient(route: route, scheduler: scheduler, visitor: visitor) {
            SignInCoordinator(form: { Form() }, content: { _ in Desk() })
        }
    }

    @Test func linkWaitsBehindTheFormAndIsFollowedAfterwards() throws {
        let client = open("/drawer")
        client.reload()
        #expect(client.scenes.map(\.kind) == ["form"] && client.route == "/drawer")
        try client.send("name", "ada", to: "form")
        #expect(client.scenes.map(\.kind) == ["desk", "drawer"])
        client.close()
        #expect(client.coordinatorCount == 0)
    }

    @Test func signInSurvivesAReloadAndSignOutDoesToo() throws {
        let client = open()
        try client.send("name", "ada", to: "form")
        client.reload()
        #expect(try client.output("who", of: "desk")[0] == "ada")
        try client.send("leave", to: "desk")
        #expect(client.scenes.map(\.kind) == ["form"] && client.coordinatorCount == 2)
        client.reload()
        #expect(client.scenes.map(\.kind) == ["form"])
        try client.send("name", "bo", to: "form")
        client.reload()
        #expect(try client.output("who", of: "desk")[0] == "bo")
    }

    @Test func subclassKeepsItsOwnVisitor() { #expect(Namesake().visitor == "own") }

    @Test func coordinatorKnowsItsVisitor() throws {
        let client = open(as: Visitor(user: "ada", address: "192.0.2.1", headers: ["Accept-Language": "de"]))
        #expect(try client.output("who", of: "desk") == ["ada", "192.0.2.1", "de"])
    }

    @Test func unknownRouteIsNotFoundOnlyOnceSignedIn() throws {
        let client = open("/nowhere")
        #expect(client.scenes.map(\.kind) == ["form"])
        try client.send("name", "ada", to: "form")
        #expect(client.scenes.map(\.kind) == ["desk", "notFound"])
    }

    @Test func openPageReturnsToTheFormWhenItsSignInExpires() {
        let client = open("/drawer", as: Visitor(user: "ada"))
        scheduler.advanceTo(30 * 86400 - 1)
        #expect(client.scenes.map(\.kind) == ["desk", "drawer"])
        scheduler.advanceTo(30 * 86400)
        #expect(client.scenes.map(\.kind) == ["form"] && client.route == "/drawer")
    }
}
