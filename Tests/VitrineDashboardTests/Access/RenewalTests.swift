import Testing
import VitrineClient
import VitrineHTTP
import VitrineJSON
import VitrineRx
import VitrineStore
import VitrineSupport
import VitrineTesting

@testable import VitrineAccess

/// One sign-in, renewed every 10 minutes.
struct RenewalTests {
    private let test: TestWall
    private let singleSignOn: SingleSignOn
    private let page: HeadlessClient

    init() throws {
        let file = """
            access: {viewing: login, oidc: {issuer: "https://id", client-id: wall, renew-every: 10m, allow: [staff]}}
            boards: [{id: lobby}]
            """
        let addresses = ["authorization_endpoint", "token_endpoint", "userinfo_endpoint", "jwks_uri"]
        test = try TestWall(
            file,
            replies: [
                "https://id/.well-known/openid-configuration": .object(
                    JSONObject([("issuer", "https://id")] + addresses.map { ($0, .string("https://id/\($0)")) })),
                "https://id/token_endpoint": ["access_token": "access", "refresh_token": "second"],
                "https://id/userinfo_endpoint": ["sub": "u-1", "groups": ["staff"]],
            ])
        singleSignOn = SingleSignOn(
            gate: test.gate, client: test.web, store: test.store, peers: NoPeers(), log: Log { _ in })
        let (signIns, issued) = (test.gate.oidcSignIns, try test.result(of: test.gate.credentials.issue(.oidc)))
        let record = OIDCSignIns.Record(
            client: "wall at https://id",
            identity: OIDCIdentity(subject: "u-1", name: "u-1", groups: ["staff"], verifiedDomain: nil),
            confirmed: test.clock.now(), token: signIns.key.seal("first"), canRefresh: true)
        try test.result(of: signIns.save(record, for: issued.credential.id))
        page = test.open(headers: ["Cookie": "vitrine=\(issued.secret)"])
    }

    private var isSignedIn: Bool { page.kinds.first == "tabs" }

    private var tokensSent: [String] {
        test.web.sent.compactMap(\.body).map { String(decoding: $0, as: UTF8.self) }.compactMap {
            $0.firstMatch(of: /refresh_token=(\w+)/).map { String($0.1) }
        }
    }

    @Test func leavingTheGroupThatAdmitsTakesEffectWithinTheStatedTime() {
        test.web.replies["https://id/userinfo_endpoint"] = ["sub": "u-1"]
        test.wait(.seconds(500))
        #expect(isSignedIn && tokensSent == [])
        test.wait(.seconds(100))
        #expect(!isSignedIn)
        #expect(test.gate.credentials.all == [] && test.gate.oidcSignIns.records.isEmpty)
    }

    @Test(arguments: [nil, 503, 429, 404])
    func anIssuerThatCannotBeReachedExtendsItBy24HoursAtMost(status: Int?) {
        test.web.intercept = { _ in status.map { ClientResponse(status: $0) } }
        test.web.replies = [:]
        test.wait(.seconds(600 + 86_400 - 1))
        #expect(isSignedIn)
        test.wait(.seconds(1))
        #expect(!isSignedIn)
        #expect(test.web.sent.count <= 24 * 60 + 2)
    }

    @Test func aNewRefreshTokenIsKeptThoughTheRestOfTheRenewalFails() {
        let info = test.web.replies.removeValue(forKey: "https://id/userinfo_endpoint")
        test.wait(.seconds(560))
        test.web.replies["https://id/userinfo_endpoint"] = info
        test.wait(.seconds(60))
        #expect(tokensSent == ["first", "second"])
        test.wait(.seconds(2 * 86_400))
        #expect(isSignedIn)
    }

    @Test func aRenewalThatIsUnderWayDoesNotUndoSigningOut() throws {
        test.web.delay = .seconds(5)
        test.wait(.seconds(548))
        #expect(test.web.openCount == 1)
        try page.send("signOut", to: "account")
        test.wait(.seconds(60))
        #expect(!isSignedIn && test.gate.oidcSignIns.records.isEmpty)
    }

    @Test func anotherIssuerOrClientEndsItForGood() throws {
        let file = test.yaml
        try test.configure(file.replacing("client-id: wall", with: "client-id: other"))
        #expect(!isSignedIn)
        try test.configure(file)
        #expect(test.gate.credentials.all == [])
    }
}
