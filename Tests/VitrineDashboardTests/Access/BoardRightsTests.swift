import Testing
import VitrineAccess
import VitrineConfig
import VitrineFlow
import VitrineHTTP
import VitrineJSON
import VitrineRx
import VitrineTesting

@testable import VitrineBoards
@testable import VitrineDashboard
@testable import VitrineScreens

struct BoardRightsTests {
    private static func file(allow: String = "allow: [finance],", groups: String = "[finance]", board: Bool = true)
        -> String
    {
        let revenue =
            "- {id: revenue, \(allow) widgets: [{id: takings, type: number, critical: '> 100', takeover: true}]}"
        return """
            access: {admins: [platform], tokens: {fin: {secret: fin, read: true, groups: \(groups)}}}
            boards:
              - {id: lobby, widgets: [{id: rows, type: list\(board ? ", opens: {board: revenue}" : "")}]}
              \(board ? revenue : "")
            \(board ? "playlists: {both: [lobby, revenue]}" : "")
            """
    }

    private let test: TestWall
    private let fin: Headers = ["Authorization": "Bearer fin"]

    init() throws { test = try TestWall(Self.file()) }

    private func tabs(_ client: HeadlessClient) throws -> [JSON] { try client.output("tabs", of: "tabs").each("id") }

    @Test func openPagesFollowEachChangeOfRights() throws {
        let (member, stranger) = (test.open("/boards/revenue", headers: fin), test.open())
        #expect(try (tabs(member), tabs(stranger)) == (["lobby", "revenue", "alerts"], ["lobby", "alerts"]))
        try test.configure(Self.file(allow: ""))
        #expect(try (member.board, tabs(stranger)) == ("revenue", ["lobby", "revenue", "alerts"]))

        try stranger.navigate(to: "/boards/revenue/takings")
        let embed = test.open("/embed/revenue")
        try test.configure(Self.file())
        #expect((member.board, stranger.board, embed.board) == ("revenue", "lobby", nil))
        #expect(!stranger.kinds.contains("widgetDetail"))

        try test.configure(Self.file(groups: "[ops]"))
        #expect(member.kinds.last == "notFound")
        try test.configure(Self.file(groups: "[platform]"))
        #expect(try (member.board, tabs(member).last) == ("revenue", "audit"))
    }

    @Test func streamsGainAndLoseABoardWithoutReconnecting() throws {
        var heard: [JSON] = []
        let feed = EventFeed(wall: test.guarded, scheduler: test.scheduler) {
            _ = test.scheduler.schedule(after: .zero, $0)
        }
        let alerts = AlertFeed(alerting: test.app.alerting, wall: test.guarded, scheduler: test.scheduler)
        let streams = (0..<2).map { _ in MemoryStream { heard.append($0.data["value"] ?? .null) } }
        feed.attach(streams[0], for: try test.caller(with: "fin"), following: ["takings"])
        alerts.attach(streams[1], for: try test.caller(with: "fin"), after: nil)

        streams[0].isStalled = true
        test.push(["value": 1], to: "takings")
        heard = []
        try test.configure(Self.file(groups: "[ops]"))
        streams[0].isStalled = false
        test.push(["value": 200], to: "takings")
        #expect(heard == [])
        try test.configure(Self.file())
        #expect(heard == [200, 200])
        withExtendedLifetime((feed, alerts)) {}
    }

    @Test func aMembersStreamKeepsItsSourcesPolledWhenItsBoardBecomesRestricted() throws {
        let test = try TestWall(Self.file(allow: ""))
        func configure(_ allow: String) throws {
            let source = "source: {type: http, url: 'http://test/', every: 5s}, history: false"
            try test.configure(Self.file(allow: allow).replacing("critical: '> 100', takeover: true", with: source))
        }
        let feed = EventFeed(wall: test.guarded, scheduler: test.scheduler) {
            _ = test.scheduler.schedule(after: .zero, $0)
        }
        var heard: JSON?
        let stream = MemoryStream { heard = $0.data["value"] }
        try configure("")
        feed.attach(stream, for: try test.caller(with: "fin"), following: ["takings"])
        try configure("allow: finance,")
        test.wait(.seconds(1))
        test.web.replies["http://test/"] = 7
        test.wait(.seconds(60))
        #expect(heard == 7)
        withExtendedLifetime(feed) {}
    }

    @Test func aStreamGainsABoardOnlyAsItIsAfterTheReload() throws {
        test.push(["value": 200, "padding": .string(String(repeating: "x", count: 300_000))], to: "takings")
        var heard: [JSON] = []
        let feed = EventFeed(wall: test.guarded, scheduler: test.scheduler) {
            _ = test.scheduler.schedule(after: .zero, $0)
        }
        let alerts = AlertFeed(alerting: test.app.alerting, wall: test.guarded, scheduler: test.scheduler)
        let streams = (0..<2).map { _ in MemoryStream { heard.append($0.data["widget"] ?? $0.data["id"] ?? .null) } }
        feed.attach(streams[0], for: try test.caller(with: "none"), following: ["takings"])
        alerts.attach(streams[1], for: try test.caller(with: "none"), after: nil)
        try test.configure(Self.file(allow: "}\n  - {id: vault, allow: [finance],"))
        #expect(heard == [])
        withExtendedLifetime((feed, alerts)) {}
    }

    @Test func aLinkShowsARestrictedBoardOnlyIfItWasMadeForOne() throws {
        func link() throws -> HeadlessClient {
            let shares = test.app.shares
            return test.open(
                try test.result(of: shares.make(shares.order(from: ["board": "revenue"]), by: test.caller().author))
                    .route)
        }
        let meant = try link()
        try test.configure(Self.file(allow: ""))
        let older = try link()
        #expect((meant.board, older.board) == ("revenue", "revenue"))
        try test.configure(Self.file())
        #expect((meant.board, older.board) == ("revenue", nil))
    }

    @Test func aDisplaySeesWhatItsPlaylistNamesAndWhatItIsShown() throws {
        let screen = try test.pair("Hall", playlist: "all")
        try screen.navigate(to: "/boards/revenue")
        #expect(screen.board == "lobby")

        try test.tell("Hall", ["show": "revenue", "for": "5m"])
        #expect(try (screen.board, test.report(on: "Hall")["restrictedBoards"]) == ("revenue", ["revenue"]))
        test.push(["value": 200], to: "takings")
        #expect(screen.kinds.last == "takeover")
        test.wait(.seconds(301))
        #expect(try (screen.board, test.report(on: "Hall")["cover"]) == ("lobby", .null))
        #expect(!screen.kinds.contains("takeover"))

        try test.tell("Hall", ["playlist": "both"])
        #expect(screen.kinds.last == "takeover")
    }

    @Test func aPauseDoesNotKeepABoardThatHasLeftThePlaylist() throws {
        let screen = try test.pair("Hall", playlist: "both")
        try test.tell("Hall", ["action": "pause"])
        if screen.board != "revenue" { try test.tell("Hall", ["action": "next"]) }
        #expect(screen.board == "revenue")
        try test.configure(Self.file().replacing("[lobby, revenue]", with: "[lobby]"))
        #expect(screen.board == "lobby")
    }

    @Test func whatWasPushedToARestrictedBoardStaysHiddenOnceThatIsGone() throws {
        test.push(["value": 200], to: "takings")
        try test.configure(Self.file(board: false))
        for wall in [test, try test.restarted()] {
            wall.wait(.seconds(1))
            #expect(try tabs(wall.open()) == ["lobby"])
            #expect(wall.open("/boards/pushed").kinds == ["tabs", "board"])
            let admin = wall.open("/boards/pushed", headers: ["Authorization": "Bearer \(TestWall.adminToken)"])
            #expect(admin.kinds == ["tabs", "board", "number"])
        }
        try test.configure(Self.file(allow: ""))
        try test.configure(Self.file(board: false))
        test.wait(.seconds(1))
        #expect(try tabs(test.open()) == ["lobby", "pushed"])
    }

    @Test func rowsLeadOnlyToABoardThatAllTheirViewersSee() throws {
        let client = test.open()
        test.push(["items": ["a"]], to: "rows")
        #expect(try client.state("rows", "data.items").each("route") == [nil])
        try test.configure(Self.file(allow: ""))
        #expect(try client.state("rows", "data.items").each("route") == ["/boards/revenue"])
    }

    @Test func viewersOfOneBoardShareItsScenesWhateverElseTheySee() throws {
        let clearances = try ["fin", "none", "none"].map { try test.caller(with: $0).rights.clearance }
        let scenes = clearances.map(test.app.scenes)
        #expect(scenes[1] === scenes[2] && scenes[0] !== scenes[1])
        #expect(scenes[0].value.wall.boards.first?.scene === scenes[1].value.wall.boards.first?.scene)
    }

    @Test(arguments: [
        ("allow: ,", "it is empty"), ("allow: '${UNSET:-}',", "it is empty"), ("allow: 'finance, ops',", "as a list"),
    ])
    func anAllowThatWouldNotLimitWhatWasMeantIsRefused(allow: String, cause: String) {
        let errors = #expect(throws: ConfigErrors.self) { try test.configure(Self.file(allow: allow)) }
        #expect(errors?.lines.joined().contains(cause) == true)
    }

}
