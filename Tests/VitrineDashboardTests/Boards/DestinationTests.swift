import Testing
import VitrineAccess
import VitrineBoards
import VitrineFlow

@Suite struct DestinationTests {
    @Test(
        arguments: [
            "/", "/boards/a", "/boards/a/b?range=1h", "/repositories", "/repositories/C%2B%2B",
            "/repositories/Go/golang/go", "/login", "/login?next=/boards/a", "/embed",
            "/embed/a?widgets=b,c&theme=dark",
            "/kiosk", "/kiosk/lobby", "/displays", "/displays/Hall%201",
        ] as [Route])
    func aKnownRouteComesBackAsItWas(route: Route) {
        let destination = Destination(route)
        if case .unknown = destination { Issue.record("\(route) is not known") }
        #expect(destination.route == route)
    }

    @Test(arguments: ["/nowhere", "/...", "/boards"] as [Route])
    func anUnknownRouteNeedsViewingAndCannotBePlayedOrFramed(route: Route) {
        let destination = Destination(route)
        #expect(destination == .unknown(route, below: nil))
        #expect(destination.permission == .view && !destination.isPlayable && !destination.mayBeFramed)
    }

    @Test func aWrongRouteHasTheRulesOfWhatItLiesBelow() {
        #expect(Destination("/displays/a/b").permission == .administer)
        #expect(Destination("/boards/a/b/c").boardID == "a")
        #expect(Destination("/repositories/Go/golang").isPlayable)
        #expect(Destination("/kiosk/a/b").mayBeFramed && Destination("/embed/a/b").mayBeFramed)
    }

    @Test func theLoginPageNeverLeadsToItself() {
        #expect(Destination("/login?next=/login/more?next=/boards/a") == .login(next: nil))
    }
}
