import Testing
import VitrineHTTP
import VitrineJSON

@testable import VitrineDashboard
@testable import VitrineScreens

@Suite struct PairingTests {
    let test: TestWall

    init() throws { test = try .forKiosks() }

    func status(pairing code: JSON, as name: JSON = "Lobby") -> Int? {
        #expect(throws: HTTPError.self) { try test.addDisplay(["code": code, "name": name]) }?.status
    }

    @Test func aCodeStartsTheScreenAndEarnsItAClaim() throws {
        let screen = test.open("/kiosk")
        #expect(screen.kinds == ["pairing"])
        let code = try #require(screen.output("code", of: "pairing").string)
        let typed = "\(code.prefix(3))-\(code.dropFirst(3)) ".lowercased()
        try test.addDisplay(["code": .string(typed), "name": "Lobby", "playlist": "b"])
        #expect(screen.board == "b")
        #expect(screen.route == "/kiosk")
        #expect(screen.effects.map(\.name) == ["claim"])
        #expect(status(pairing: .string(code), as: "Again") == 404)
    }

    @Test func aCodeExpiresAndIsReplaced() throws {
        let screen = test.open("/kiosk")
        let old = try screen.output("code", of: "pairing")
        test.wait(PairingCodes.codeLifetime)
        #expect(try screen.output("code", of: "pairing") != old)
        #expect(status(pairing: old) == 404)
    }

    @Test func guessingIsSlowed() throws {
        let screen = test.open("/kiosk")
        for _ in 0..<PairingCodes.wrongCodesPerMinute { #expect(status(pairing: "000000") == 404) }
        #expect(status(pairing: try screen.output("code", of: "pairing")) == 429)
        test.wait(.seconds(60))
        #expect(try test.pair("Lobby").board != nil)
    }

    @Test func aRefusedNameLeavesTheCodeGood() throws {
        _ = try test.pair("Lobby")
        let screen = test.open("/kiosk")
        let code = try screen.output("code", of: "pairing")
        #expect(["lobby", "*", "..", "a/b", " "].map { status(pairing: code, as: $0) } == [409, 400, 400, 400, 400])
        try test.addDisplay(["code": code, "name": "Hall"])
        #expect(screen.kinds.first == "kiosk")
    }

    @Test func revokingReturnsItToACodeAtOnce() throws {
        let screen = try test.pair("Lobby")
        try test.result(of: test.app.displays.revoke("Lobby", by: test.caller().author))
        #expect(screen.kinds == ["pairing"])
        #expect(test.gate.credentials.all.isEmpty)
        #expect(test.app.displays.all.isEmpty)
    }

    @Test func aDisplayCannotReachTheDisplaysTab() throws {
        let screen = try test.pair("Lobby")
        try screen.navigate(to: "/displays")
        #expect(screen.kinds == ["login"])
    }
}

@Suite struct CommandTests {
    let test: TestWall

    init() throws { test = try .forKiosks() }

    @Test func pauseHoldsOneScreenUntilItResumesInStep() throws {
        let (paused, other) = (try test.pair("One"), try test.pair("Two"))
        try test.tell("One", ["action": "pause"])
        test.wait(.seconds(125))
        #expect([paused.board, other.board] == ["a", "b"])
        #expect(try test.report(on: "One")["paused"] == true)
        try test.tell("*", ["action": "resume"])
        #expect(paused.board == "b")
    }

    @Test func nextMovesOnNowAndIsThenInStep() throws {
        let screen = try test.pair("One")
        try test.tell("One", ["action": "next"])
        #expect(screen.board == "b")
        test.wait(.seconds(39))
        #expect(screen.board == "b")
        test.wait(.seconds(1))
        #expect(screen.board == "c")
    }

    @Test func aShownRouteLastsForItsTime() throws {
        let screen = try test.pair("One")
        try test.tell("One", ["show": "/boards/c/api", "for": "25s"])
        #expect(try test.report(on: "One")["route"] == "/boards/c/api")
        test.wait(.seconds(25))
        #expect(screen.board == "b")
    }

    @Test func aBoardsIDAloneServesInAPlaylistAndAsARoute() throws {
        try test.configure("{boards: [{id: a}, {id: b}], playlists: {lobby: [b]}}")
        let screen = try test.pair("One")
        #expect(screen.board == "b")
        try test.tell("One", ["show": "a"])
        #expect(screen.board == "a")
    }

    @Test func aCommandWinsOverAPersonAtTheScreen() throws {
        let screen = try test.pair("One")
        try screen.send("step", 1, to: "kiosk")
        try test.tell("One", ["playlist": "c"])
        #expect(screen.board == "c")
    }

    @Test func aMessageCoversThePlaylistForAMinute() throws {
        let screen = try test.pair("One")
        try test.tell("*", ["message": "Lunch <b>"])
        test.wait(.seconds(25))
        try screen.back()
        #expect(try screen.output("text", of: "message") == "Lunch <b>")
        #expect(screen.board == "b")
        test.wait(.seconds(35))
        #expect(!screen.kinds.contains("message"))
    }

    @Test func commandsReachAScreenThatWasOffline() throws {
        let screen = try test.pair("One")
        try screen.send("resize", ["width": 1920, "height": 1080], to: "kiosk")
        screen.disconnect()
        test.wait(.seconds(10))
        let report = try test.report(on: "One")
        #expect([report["online"], report["lastSeen"]] == [false, .integer(TestWall.startTime)])
        #expect(report["resolution"]?["width"] == 1920)
        try test.tell("One", ["playlist": "c"])
        try test.tell("One", ["action": "reload"])
        try test.tell("One", ["name": "Renamed"])
        screen.reconnect()
        #expect(screen.board == "c")
        #expect(screen.effects.map(\.name) == ["claim", "reload"])
        #expect(try test.report(on: "renamed")["online"] == true)
    }

    @Test(
        arguments: [
            ["show": "/displays"], ["show": "/boards/nope"], ["show": "//example.com"], ["action": "jump"],
            ["playlist": "nope"],
            ["message": 5], ["message": "a", "show": "/boards/a"], ["action": "next", "for": "5s"],
            ["show": "/boards/a", "for": 5],
            [], [:],
        ] as [JSON])
    func aWrongCommandChangesNothing(command: JSON) throws {
        _ = try test.pair("One")
        let before = test.app.displays.all
        #expect(#expect(throws: HTTPError.self) { try test.tell("One", command) }?.status == 400)
        #expect(test.app.displays.all == before)
    }

    @Test func anAdminPairsSteersAndRevokesFromTheTab() throws {
        let (screen, admin) = (test.open("/kiosk"), try test.openAsAdmin("/displays"))
        try admin.send("pair", to: "displayList")
        try admin.send("submit", ["code": "000000", "name": "Hall"], to: "pairDisplay")
        #expect(try admin.output("alertMessage", of: "pairDisplay").string?.hasPrefix("No screen shows") == true)
        try admin.send("submit", ["code": try screen.output("code", of: "pairing"), "name": "Hall"], to: "pairDisplay")
        try admin.send("select", try #require(admin.output("displays", of: "displayList")[0]?["id"]), to: "displayList")
        try admin.send("command", ["playlist": "c"], to: "displayDetail")
        #expect(screen.board == "c")
        #expect(try admin.output("display", of: "displayDetail")["playlist"] == "c")
        try admin.send("revoke", to: "displayDetail")
        try admin.send("choose", "Revoke", to: "alert")
        #expect(admin.route == "/displays")
        #expect(screen.kinds == ["pairing"])
    }
}
