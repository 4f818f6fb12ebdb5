import Testing
import VitrineFlow
import VitrineJSON

@Suite struct NavigationTests {
    let test: TestWall

    init() throws {
        test = try TestWall(
            """
            title: Wall
            boards:
              - {id: first, widgets: [{id: a, type: number}, {id: b, type: text}]}
              - {id: second-floor, widgets: [{id: c, type: gauge}]}
            """)
    }

    @Test func theRootOpensTheFirstBoardWithASlotForEachWidget() throws {
        let client = test.open("/")
        #expect(client.route == "/boards/first")
        #expect(client.scenes.map(\.id).dropFirst() == ["account", "board:first", "widget:a", "widget:b"])
        #expect(try client.output("tabs", of: "tabs").each("title") == ["First", "Second floor"])
        // The app, its tabs, their bar and the board. Widgets that are the same for everyone need none.
        #expect(client.coordinatorCount == 4)
    }

    @Test func aTabKeepsItsStackWhileAnotherIsSelected() throws {
        let client = test.open("/boards/first/a")
        try client.send("select", "second-floor", to: "tabs")
        #expect(client.kinds == ["tabs", "board", "gauge"])
        try client.send("select", "first", to: "tabs")
        #expect(client.route == "/boards/first/a")
    }

    @Test func aDeepLinkRebuildsTheStackAndBackReturnsToTheBoard() throws {
        let client = test.open("/boards/second-floor/c")
        #expect(client.kinds == ["tabs", "board", "gauge", "widgetDetail"])
        let before = client.coordinatorCount
        try client.back()
        #expect(client.route == "/boards/second-floor")
        #expect(client.coordinatorCount == before - 1)
    }

    @Test func followingALinkTwicePushesOneScreen() throws {
        let client = test.open()
        for _ in 0..<100 { try client.navigate(to: "/boards/first/a") }
        #expect(client.kinds.count { $0 == "widgetDetail" } == 1)
    }

    @Test(arguments: ["/nowhere", "/boards/third", "/boards/first/c", "/boards/first/b"] as [Route])
    func anUnknownRouteShowsNotFound(route: Route) throws {
        let client = test.open(route)
        #expect(client.kinds.last == "notFound")
        #expect(client.route == route)
        try client.navigate(to: "/")
        #expect(client.route == "/boards/first")
    }

    @Test func twoViewersAreIndependent() throws {
        let (one, other) = (test.open(), test.open())
        try one.navigate(to: "/boards/second-floor")
        #expect(other.route == "/boards/first")
    }

    @Test func reloadingABoardReachesOnlyItsPages() {
        let (one, other) = (test.open(), test.open("/boards/second-floor"))
        _ = test.wall.reloadPages(showing: "first").subscribe { #expect((try? $0.get()) == true) }
        #expect(one.effects.map(\.name) == ["reload"])
        #expect(other.effects.isEmpty)
    }
}
