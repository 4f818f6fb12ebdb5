import FoundationEssentials
import Testing
import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineTesting
import VitrineViews

struct ScreenTests {
    private struct Greeting: View {
        let isPolite: Bool

        var body: Views<Probe> {
            if isPolite { Text("Good day") } else { Text("Hi") }
            Text(\.text)
        }
    }

    private let probe = Probe()

    @Test func valuesChangeAndTheLayoutDoesNot() {
        let client = open(probe) {
            Title(\.text)
            Section("More") {
                Greeting(isPolite: true)
                for word in ["a", "b"] { Text(word) }
                Text(\.figure) { "\($0) m" }
                Text(\.problem)
            }
        }
        let layout = client.outputs["layout"]
        #expect(client.texts == ["More", "Good day", "a", "b"])
        probe.text.accept("Ada")
        probe.figure.accept(2)
        probe.problem.accept("Oh")
        #expect(client.texts == ["Ada", "More", "Good day", "Ada", "a", "b", "2.0 m", "Oh"])
        #expect(client.outputs["title"] == "Ada")
        #expect(layout != nil && client.outputs["layout"] == layout)
    }

    @Test func aHiddenButtonIsRefusedAlsoByItsContainer() throws {
        let client = open(probe) { VStack { Button("Go", input: \.tap) }.shown(\.flag) }
        let control: JSON = ["id": try client.id(ofFirst: "button")]
        #expect(refusal { try client.tap("Go") }.contains("No button says \"Go\""))
        #expect(client.forge(control).hasSuffix("\"Go\" is hidden"))
        probe.flag.accept(true)
        try client.tap("Go")
        #expect(probe.heard == ["tap"])
    }

    @Test func eitherOfTwoConditionsDisables() throws {
        let client = open(probe) {
            HStack { Button("Go", input: \.tap).disabled(\.flag).disabled(false) }
            Button("Never", input: \.tap).disabled(true).enabled(\.flag)
            Text("Idle").hidden(\.flag)
        }
        try client.tap("Go")
        #expect(client.texts == ["Idle"])
        probe.flag.accept(true)
        #expect(try !client.view("Go").isEnabled && client.texts == [])
        #expect(refusal { try client.tap("Go") }.hasSuffix("\"Go\" is disabled"))
        #expect(refusal { try client.tap("Never") }.hasSuffix("\"Never\" is disabled"))
        #expect(probe.heard == ["tap"])
    }

    @Test(
        arguments: [nil, 7, "/0", [], ["id": 0], ["id": ""], ["id": "/"], ["id": "/0"], ["id": "/1/0"], ["id": "/11"]]
            as [JSON])
    func nonsenseIsRefused(control: JSON) {
        let client = open(probe) {
            Text("Not a control")
            Button("Go", input: \.tap)
        }
        #expect(client.forge(control).hasPrefix("The value of \"control\" is wrong"))
        #expect(probe.heard == [])
    }

    @Test func anInputThatDoesNotComeFromViewsIsNamedOnTheScreen() {
        let client = open { $0.root(screen(probe, input: .init(tap: .never())) { Button("Go", input: \.tap) }) }
        #expect(client.texts == ["The button \"Go\" names an Input that was not given as .fromView."])
    }

    @Test func aScriptViewWritesDatesAsItsSceneDoes() throws {
        let client = open { navigator in
            let scene = Scene()
            scene.dates = .millisecondsSince1970
            scene.show(probe, input: .init()) {
                ScriptView("clock").output("since", constant: Date(timeIntervalSince1970: 2))
            }
            navigator.root(scene)
        }
        #expect(try client.output("since", of: "clock") == 2000)
    }

    @Test func aScriptViewHasOnlyWhatIsBound() throws {
        let client = open(probe) { ScriptView("dial").output("angle", \.figure).input("turn", \.number) }
        #expect(refusal { _ = try client.output("angle", of: "dial") } == "dial has been sent no angle.")
        probe.figure.accept(90)
        #expect(try client.output("angle", of: "dial") == 90)
        try client.send("turn", 3, to: "dial")
        #expect(refusal { try client.send("turn", "far", to: "dial") }.contains("is wrong"))
        #expect(refusal { try client.send("tap", to: "dial") }.contains("no such control"))
        #expect(probe.heard == ["number 3"])
    }

    @Test(arguments: [(0.25, 0.25, 0.25), (7, 1, 7), (-.infinity, 0, nil), (.nan, nil, nil)] as [(Double, JSON, JSON)])
    func figuresAreKeptWithinWhatAPageCanDraw(value: Double, progress: JSON, number: JSON) throws {
        let client = open(probe) {
            ProgressView("Bar", value: \.figure)
            Number("Figure", \.figure)
        }
        probe.figure.accept(value)
        #expect(try client.view("Bar").value == progress)
        #expect(try client.view("Figure").value == number)
    }

    @Test func aChartSortsScalesAndLeavesCategoriesInOrder() throws {
        let client = open(probe) {
            Chart("Time", \.items, x: \.time, series: ["A": { Double($0.id) }, "B": { _ in .nan }])
            Chart("Names", \.items, x: \.name, series: ["A": { Double($0.id) }])
        }
        probe.items.accept([.init(id: 2, name: "b"), .init(id: 1, name: "a")])
        #expect(try client.view("Time").value == [[1000, 1, nil], [2000, 2, nil]])
        #expect(try client.view("Names").value == [["b", 2], ["a", 1]])
    }

    @Test func aTestSeesOnlyWhatNothingCovers() throws {
        var started: Navigator?
        let client = open {
            $0.root(screen(Probe()) { Text("Root") })
            started = $0
        }
        let navigator = try #require(started)
        let pushed = screen(Probe()) { Text("Pushed") }
        navigator.push(pushed)
        navigator.embed(screen(Probe()) { Text("Slot") }, in: "side", of: pushed)
        navigator.modal(screen(Probe()) { Text("Modal") })
        for texts in [["Modal"], ["Pushed", "Slot"], ["Root"]] {
            #expect(client.texts == texts)
            try client.back()
        }
    }

    @Test func aSharedScreenShowsTheSameToAll() throws {
        let shared = Scene(id: "wall")
        shared.show(probe, input: .init()) { Text(\.text) }
        let clients = [open { $0.root(shared) }, open { $0.root(shared) }]
        probe.text.accept("Hello")
        #expect(clients.map(\.texts) == [["Hello"], ["Hello"]])
    }

    @Test func theSceneKeepsItsViewModelUntilItLeaves() throws {
        weak var kept: Probe?
        let client = open { navigator in
            let probe = Probe()
            kept = probe
            navigator.root(
                screen(probe) {
                    TextField("Name", input: \.text, text: \.text).validate(by: \.problem)
                    List(\.items) { _ in Text("\(probe.heard)") }
                })
        }
        #expect(client.scenes.count == 1 && kept != nil)
        client.close()
        #expect(client.coordinatorCount == 0 && kept == nil)
    }

    @Test func inputsCompleteWithTheScene() {
        let client = open(probe) { Button("Go", input: \.tap) }
        #expect(!probe.hasCompleted)
        client.close()
        #expect(probe.hasCompleted)
    }

    @Test func aPageCanAskWhetherOutputsExist() throws {
        let client = open { navigator in
            let scene = Scene(kind: "own")
            scene.output("later", Driver<Int>.never())
            navigator.root(scene)
        }
        try client.send("~expect", ["later"], to: "own")
        #expect(
            refusal { try client.send("~expect", ["later", "ltaer"], to: "own") }
                .hasSuffix("the scene \"own\" has no Output named \"ltaer\"; it has: later."))
        #expect(refusal { try client.send("~expect", 7, to: "own") }.contains("expected a list"))
    }
}

extension Probe.Item {
    fileprivate var time: Date { Date(timeIntervalSince1970: Double(id)) }
}
