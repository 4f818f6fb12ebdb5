import Testing
import VitrineJSON

@Suite struct ReloadTests {
    let test: TestWall

    init() throws {
        test = try TestWall(Self.file(), replies: ["http://test/n": ["value": 7], "http://test/m": ["value": 8]])
    }

    static func file(url: String = "http://test/n", widgets: String = "\(a), \(b)", more: String = "") -> String {
        """
        sources: {api: {type: http, url: "\(url)", every: 1h}}
        boards: [{id: other}, {id: main, widgets: [\(widgets)]}\(more)]
        """
    }

    static let a = "{id: a, type: number, source: api}"
    static let b = "{id: b, type: text, text: hello}"

    @Test func widgetsAreAddedRemovedAndReordered() throws {
        let client = test.open("/boards/main")
        try test.configure(Self.file(widgets: "{id: c, type: clock}, \(Self.b), \(Self.a)"))
        #expect(client.scenes.map(\.id).suffix(3) == ["widget:c", "widget:b", "widget:a"])
        try test.configure(Self.file(widgets: Self.b))
        #expect(client.kinds == ["tabs", "board", "text"])
        #expect(client.coordinatorCount == 4)
    }

    @Test func anUnchangedSourceKeepsItsDataUnderAnEditedWidget() throws {
        let client = test.open("/boards/main")
        try test.configure(Self.file(widgets: "{id: a, type: gauge, title: New, source: api}"))
        #expect(try client.state("a", "title") == "New")
        #expect(try client.state("a", "data.value") == 7)
        #expect(test.web.requests.count == 1)
    }

    @Test func aChangedSourceIsFetchedAfresh() throws {
        let client = test.open("/boards/main")
        try test.configure(Self.file(url: "http://test/m"))
        #expect(try client.state("a", "data.value") == 8)
    }

    @Test func aViewerStaysInTheLargerViewOfAnEditedWidget() throws {
        let client = test.open("/boards/main/a")
        try test.configure(Self.file(widgets: "{id: a, type: number, title: New, source: api}", more: ", {id: third}"))
        #expect(client.route == "/boards/main/a")
        #expect(try client.output("title", of: "widgetDetail") == "New")
        #expect(try client.output("tabs", of: "tabs").each("id") == ["other", "main", "third"])
    }

    @Test func aViewerOfARemovedBoardGoesToTheFirst() throws {
        let client = test.open("/boards/main/a")
        try test.configure("boards: [{id: other}]")
        #expect(client.route == "/boards/other")
        #expect(client.coordinatorCount == 4)
    }

    @Test func aRemovedWidgetIsReleasedAndItsSourceStops() throws {
        let client = test.open("/boards/main")
        weak let model = test.wall.widget("a")
        try test.configure(Self.file(widgets: Self.b))
        test.wait(.seconds(3 * 3600))
        #expect(client.kinds.last == "text")
        #expect(model == nil)
        #expect(test.web.requests.count == 1)
    }
}
