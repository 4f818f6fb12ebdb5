import Testing
import VitrineFlow
import VitrineJSON
import VitrineTesting

@Suite struct DisplaysTabTests {
    let test: TestWall
    let screen: HeadlessClient

    init() throws {
        test = try .forKiosks()
        screen = try test.pair("Hall")
    }

    private func toasts(of client: HeadlessClient) -> [JSON] {
        client.effects.filter { $0.name == "toast" }.map(\.value)
    }

    @Test func aWrongCommandIsAToastAndTheNextStillWorks() throws {
        let admin = try test.openAsAdmin("/displays/hall")
        try admin.send("command", ["action": "next", "for": "5s"], to: "displayDetail")
        try admin.send("command", ["action": "next"], to: "displayDetail")
        try admin.back()
        try admin.send("command", ["name": "All"], to: "displayList")
        try admin.send("revoke", to: "displayList")
        try admin.send("choose", "Revoke", to: "alert")
        #expect(
            toasts(of: admin) == [
                #""for" goes with show or message."#, "Sent to this display.", "Rename one display at a time.",
                "Revoked.",
            ])
    }

    @Test func aStrayFieldInThePairingFormIsAnAlert() throws {
        let admin = try test.openAsAdmin("/displays")
        try admin.send("pair", to: "displayList")
        #expect(throws: HeadlessClient.Refusal.self) { try admin.send("submit", ["name": "A"], to: "pairDisplay") }
        try admin.send("submit", ["code": "000000", "nmae": "A"], to: "pairDisplay")
        #expect(
            try admin.output("alertMessage", of: "pairDisplay")
                == "Send an object with code, name, playlist, each as text.")
        try admin.send("cancel", to: "pairDisplay")
        #expect(admin.kinds == ["tabs", "displayList"])
    }

    @Test func aReportKeepsItsNullsAndItsOrder() throws {
        let admin = try test.openAsAdmin("/displays/Hall")
        let report = { String(decoding: try admin.output("display", of: "displayDetail").bytes, as: UTF8.self) }
        let middle =
            #""name":"Hall","online":true,"playlist":"lobby","route":"/boards/a","cover":null,"paused":false,"#
            + #""lastSeen":\#(TestWall.startTime),"resolution":"#
        #expect(try report().hasSuffix(middle + "null}"))
        try screen.send("resize", ["width": 800, "height": 600], to: "kiosk")
        #expect(try report().hasSuffix(middle + #"{"width":800,"height":600,"scale":1}}"#))
    }

    @Test func aStartURLIsSentOnceAndPlays() throws {
        let admin = try test.openAsAdmin("/displays/Hall")
        #expect(try admin.scene("displayDetail").inputs == ["command", "revoke", "makeStartURL"])
        try admin.send("makeStartURL", to: "displayDetail")
        let routes = admin.effects.filter { $0.name == "startRoute" }.compactMap(\.value.string)
        #expect(routes.compactMap(Route.init(parsing:)).map { test.open($0).board } == ["a"])
    }

    @Test(arguments: ["/displays/*", "/displays/nobody", "/displays/Hall/more"] as [Route])
    func onlyOneKnownDisplayHasAScreen(route: Route) throws {
        #expect(try test.openAsAdmin(route).kinds == ["tabs", "displayList", "notFound"])
    }
}
