import Testing
import VitrineAccess
import VitrineFlow
import VitrineJSON
import VitrineTesting

@testable import VitrineScreens

/// In embeds, share links, playlists and on displays.
@Suite struct ChoiceElsewhereTests {
    static let board = "range: 1h, variables: \(Fleet.variables), widgets: [{\(ChoosingTests.load)}]"

    private func share(_ order: JSON, on fleet: Fleet) throws -> Route {
        let shares = fleet.test.app.shares
        return try fleet.test.result(of: shares.make(try shares.order(from: order), by: fleet.test.caller().author))
            .route
    }

    @Test func anEmbedTakesItsChoiceFromItsAddress() throws {
        let fleet = try Fleet(Self.board)
        let client = fleet.test.open("/embed/fleet?var-host=b&var-host=c&widgets=load")
        #expect(try client.state("load", "title") == "Load of b, c")
        #expect(client.route == "/embed/fleet?var-host=b&var-host=c&widgets=load")
        #expect(client.scenes.flatMap(\.inputs) == [])
    }

    @Test func aShareLinkShowsItsChoiceOrNothing() throws {
        let fleet = try Fleet(Self.board, more: "access: {viewing: login},")
        var link = try share(["board": "fleet", "choice": "var-host=b"], on: fleet)
        link.query.merge(["var-host": "a", "var-job": "edge", "from": "now-7d"]) { $1 }
        let client = fleet.test.open(link)
        #expect(try client.chosen == ["node", "b"])
        #expect(try client.controls("range")["title"] == "Last hour")
        #expect(try client.scene("boardControls").inputs == [])

        fleet.hosts["node"] = ["a"]
        fleet.test.wait(.seconds(10))
        #expect(try client.state("load", "health.error") == #""b" is not on offer for Host."#)
        #expect(Set(fleet.queries) == [#"load{instance=~"b"}"#])
    }

    @Test(arguments: ["variables: {name: {options: [a]}},", ""])
    func aShareLinkShowsNothingOnceItsVariableHasGone(variables: String) throws {
        let fleet = try Fleet(Self.board, more: "access: {viewing: login},")
        let client = fleet.test.open(try share(["board": "fleet", "choice": "var-host=b"], on: fleet))
        try fleet.configure("\(variables) widgets: [{id: load, type: clock}]", more: "access: {viewing: login},")
        #expect(client.kinds == ["embed"])
        #expect(
            try client.output("alertMessage", of: "embed") == "The board no longer has a variable that this link fixes."
        )
    }

    @Test func aShareLinkMayAllowOtherChoices() throws {
        let fleet = try Fleet(Self.board, more: "access: {viewing: login},")
        var link = try share(["board": "fleet", "choice": "var-host=b", "allowOthers": true], on: fleet)
        #expect(try fleet.test.open(link).chosen == ["node", "b"])
        link.query["var-host"] = "c"
        #expect(try fleet.test.open(link).chosen == ["node", "c"])
        #expect(try fleet.test.open(link).scene("boardControls").inputs.contains("choose"))
    }

    @Test(arguments: ["var-host=x", "host=b", "from=then"])
    func noLinkIsMadeForWhatIsNotOnOffer(choice: String) throws {
        let fleet = try Fleet(Self.board)
        #expect(throws: (any Error).self) { try share(["board": "fleet", "choice": .string(choice)], on: fleet) }
        #expect(fleet.test.app.shares.all == [])
    }

    @Test func aLinkFromBeforeThereWereChoicesStillOpens() throws {
        let scope = try (["board": "ops", "widgets": ["a"]] as JSON).decode(BoardScope.self)
        #expect(scope == BoardScope(board: "ops", widgets: ["a"]))
    }

    @Test func aPlaylistAKiosksAddressAndADisplayChoose() throws {
        let items = ["a", "b"].map { "{route: '/boards/fleet?var-host=\($0)', for: 20s}" }.joined(separator: ", ")
        let fleet = try Fleet(Self.board, more: "playlists: {lobby: [\(items)]},")
        let screen = try fleet.test.pair("hall")
        #expect(try screen.chosen == ["node", "a"])
        fleet.test.wait(.seconds(20))
        #expect(try screen.chosen == ["node", "b"])
        try fleet.test.tell("hall", ["show": "fleet?var-job=edge"])
        fleet.test.wait(.zero)
        #expect(try screen.chosen == ["edge", "All"])

        #expect(throws: (any Error).self) { try fleet.test.tell("hall", ["show": "fleet?var-job=none"]) }

        let kiosk = fleet.test.open("/kiosk/fleet?var-host=c&var-other=1")
        #expect(try kiosk.chosen == ["node", "c"])
        #expect(try kiosk.notices == [])
        #expect(kiosk.route == "/kiosk/fleet?var-host=c&var-other=1")
    }
}
