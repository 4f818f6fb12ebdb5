import Testing
import VitrineFlow
import VitrineJSON
import VitrineTesting

struct AccessFlowTests {
    private static let hash =
        "$argon2id$v=19$m=8,t=1,p=1$bRjn0udwgWKi1ERl6PZP1g$6Qla78dsRsCbT7RmOqbkQqh0u0nuG/SiCp7K6yz44b4"

    private let wall: TestWall

    init() throws { wall = try TestWall(Self.configuration()) }

    private static func configuration(viewing: String = "login", role: String = "admin", board: String = "ops")
        -> String
    {
        """
        access: {viewing: \(viewing), users: {ada: {password-hash: '\(hash)', role: \(role)}}}
        boards: [{id: first}, {id: \(board), widgets: [{id: load, type: gauge}, {id: note, type: text}]}]
        """
    }

    private func signIn(at route: Route) throws -> HeadlessClient {
        let client = wall.open(route)
        try client.send("submit", ["username": "ada", "password": "correct horse"], to: "login")
        wall.wait(.zero)
        return client
    }

    @Test func signingInLeadsToTheDeepLinkWithOneClaim() throws {
        let client = try signIn(at: "/boards/ops/load")
        #expect(client.kinds == ["tabs", "board", "gauge", "text", "widgetDetail"])
        #expect(client.effects.map(\.name) == ["claim"])
    }

    @Test(arguments: [
        ("/boards/ops", "/boards/ops"), ("https://other.example/", "/boards/first"), ("/login", "/boards/first"),
    ])
    func theLoginPageLeadsOnlyWithinTheApp(next: String, landing: String) throws {
        #expect(try signIn(at: Route(path: ["login"], query: ["next": next])).route.description == landing)
    }

    @Test func signingOutKeepsThePlaceAndFreesTheTabs() throws {
        let client = try signIn(at: "/boards/ops")
        try client.send("signOut", to: "account")
        wall.wait(.zero)
        #expect(client.kinds == ["login"] && client.route == "/boards/ops")
        #expect(client.coordinatorCount == 2)
    }

    @Test func withOpenViewingSigningOutLeavesTheBoardUp() throws {
        try wall.configure(Self.configuration(viewing: "open"))
        let client = try signIn(at: "/login?next=/boards/ops")
        try client.send("signOut", to: "account")
        wall.wait(.zero)
        #expect(try client.route == "/boards/ops" && client.scene("account").inputs.isEmpty)
    }

    @Test func aDemotedAdminLosesTheShareDialog() throws {
        let client = try signIn(at: "/boards/ops")
        try client.send("share", to: "account")
        #expect(try client.output("board", of: "share") == "ops")
        try wall.configure(Self.configuration(role: "viewer"))
        #expect(client.kinds == ["tabs", "board", "gauge", "text"])
        #expect(try client.scene("account").inputs == ["signOut"])
    }

    @Test func aLinkFromTheDialogEndsAtItsExpiry() throws {
        let admin = try signIn(at: "/boards/ops")
        try admin.send("share", to: "account")
        try admin.send("create", ["board": "ops", "widgets": ["note"], "expires": "1h"], to: "share")
        wall.wait(.zero)
        let link = try #require(admin.effects.last?.value["route"]?.string.flatMap(Route.init(parsing:)))
        let coordinators = admin.coordinatorCount
        let reader = wall.open(link)
        #expect(reader.kinds == ["embed", "board", "text"] && reader.route == "/embed/ops?widgets=note")
        wall.wait(.seconds(3600))
        #expect(admin.coordinatorCount == coordinators)
        #expect(try admin.output("links", of: "share") == [])
        #expect(try wall.open(link).output("alertMessage", of: "login") == "This link has expired or was revoked.")
    }

    @Test(arguments: ["/embed", "/embed/ops/load"] as [Route])
    func nothingBelowEmbedShowsTheTabBar(route: Route) throws {
        let client = try signIn(at: route)
        #expect(client.kinds == ["embed"] && client.route == route)
    }

    @Test func anEmbedFollowsItsBoardThroughReloads() throws {
        let client = try signIn(at: "/embed/ops?widgets=note,load")
        try wall.configure(Self.configuration(board: "renamed"))
        #expect(
            try client.kinds == ["embed"] && client.output("alertMessage", of: "embed") == "There is no such board.")
        try wall.configure(Self.configuration())
        #expect(client.kinds == ["embed", "board", "text", "gauge"])
    }
}
