import Testing
import VitrineFlow
import VitrineRx
import VitrineTesting

struct TabTests {
    private func tab(_ id: String, in visit: Visit) -> Tab {
        Tab(id: id, title: id.uppercased(), route: Route(path: [id])) { [make = visit.make] in
            let screen = make.screen(id, by: .root)
            screen.follow = { screen, route in
                guard route.path == [id, "detail"] else { return false }
                screen.navigator.push(make.scene("detail", route: route))
                return true
            }
            return screen
        }
    }

    private func withTabs(_ ids: [String] = ["a", "b"], _ test: (Visit, TabBarCoordinator) throws -> Void) rethrows {
        try Visit.run { visit throws in
            let bar = visit.make.track(TabBarCoordinator(title: "App", tabs: ids.map { tab($0, in: visit) }))
            visit.start(bar)
            try test(visit, bar)
        }
    }

    @Test func theFirstTabIsSelectedAndNoOtherIsStarted() throws {
        try withTabs { visit, _ throws in
            #expect(visit.outline == ["tabs:root", "a:tab"])
            #expect(visit.client.route == "/a")
            #expect(visit.client.coordinatorCount == 3)
            #expect(try visit.client.output("selected", of: "tabs") == "a")
            #expect(try visit.client.output("tabs", of: "tabs")[1] == ["id": "b", "title": "B", "route": "/b"])
        }
    }

    @Test func aDeepLinkStartsOnlyItsOwnTab() throws {
        try withTabs { visit, _ throws in
            try visit.client.navigate(to: "/b/detail")
            #expect(visit.kinds == ["tabs", "b", "detail"])
            #expect(visit.client.coordinatorCount == 3)
        }
    }

    @Test func aTabKeepsItsStackAndASecondTapPopsIt() throws {
        try withTabs { visit, _ throws in
            try visit.client.navigate(to: "/a/detail")
            try visit.client.send("select", "b", to: "tabs")
            #expect(visit.kinds == ["tabs", "b"])
            try visit.client.send("select", "a", to: "tabs")
            #expect(visit.client.route == "/a/detail")
            try visit.client.send("select", "a", to: "tabs")
            #expect(visit.kinds == ["tabs", "a"])
        }
    }

    @Test func aSceneWithoutARouteKeepsTheRouteOfTheOneItCovers() throws {
        try withTabs { visit, bar throws in
            let screen = visit.make.screen("c", route: "/c/inner", by: .root)
            bar.tabs = [Tab(id: "c", title: "C", route: "/c") { screen }]
            #expect(visit.kinds == ["tabs", "c"])
            screen.navigator.push(visit.make.scene("plain"))
            #expect(visit.client.route == "/c/inner")
            bar.tabs = []
        }
    }

    @Test func aModalInATabStaysOnTopOfAPushOverTheBar() throws {
        try withTabs { visit, bar throws in
            let screen = visit.make.screen("c", by: .root)
            bar.tabs = [Tab(id: "c", title: "C", route: "/c") { screen }]
            bar.select("c")
            screen.navigator.modal(visit.make.scene("dialog"))
            visit.navigator.push(visit.make.scene("over"))
            try visit.client.send("tap", to: "dialog")
            try visit.client.back()
            #expect(visit.kinds == ["tabs", "c", "over"])
        }
    }

    @Test func anUnknownTabIsRefused() throws {
        try withTabs { visit, bar throws in
            #expect(throws: HeadlessClient.Refusal.self) { try visit.client.send("select", "z", to: "tabs") }
            #expect(Journal(bar.select("z")).events == ["error: There is no tab with the id \"z\"."])
            try visit.client.navigate(to: "/a/nowhere")
            #expect(visit.kinds == ["tabs", "a", "notFound"])
        }
    }

    @Test func removingTheSelectedTabEndsItAndSelectsTheFirst() throws {
        try withTabs { visit, bar throws in
            try visit.client.navigate(to: "/b")
            bar.tabs.removeLast()
            #expect(visit.kinds == ["tabs", "a"])
            #expect(!visit.make.survivors.contains("b"))
        }
    }

    @Test func anEmptyBarSelectsTheFirstTabThatItGets() {
        withTabs([]) { visit, bar in
            #expect(visit.kinds == ["tabs"])
            bar.tabs = [tab("a", in: visit)]
            #expect(visit.kinds == ["tabs", "a"])
        }
    }

    @Test func aTabThatHasEndedStartsAfreshWhenTapped() throws {
        try withTabs { visit, _ throws in
            try visit.client.send("done", "", to: "a")
            #expect(try visit.client.output("selected", of: "tabs") == nil)
            try visit.client.send("select", "a", to: "tabs")
            #expect(visit.kinds == ["tabs", "a"])
        }
    }
}
