import Testing
import VitrineHTTP
import VitrineRx

@testable import VitrineAccess

struct CredentialTests {
    private let fixture: Fixture
    private var credentials: Credentials { fixture.gate.credentials }
    private let display = Grant.display(id: "lobby")

    init() throws { fixture = try Fixture() }

    @Test func aKeyStopsWorkingAtItsExpiryAndLeavesTheStore() throws {
        let key = try fixture.value(of: credentials.issue(display, expires: 90_000)).secret
        let visit = try fixture.visit("/live?key=\(key)")
        fixture.wait(.milliseconds(89_999))
        #expect(visit.rights.holder == .display(id: "lobby"))
        fixture.wait(.milliseconds(1))
        #expect(visit.rights.holder == .stranger)
        fixture.wait(.zero)
        #expect(fixture.store.records(in: "credentials").isEmpty)
    }

    @Test func aKeyThatAWrongClockHasExpiredWorksAgainWhenThatIsPutRight() throws {
        let key = try fixture.value(of: credentials.issue(display, expires: 86_400_000)).secret
        for (jump, holder) in [(40 * 86_400_000, Rights.Holder.stranger), (0, .display(id: "lobby"))] {
            fixture.clockJump.accept(jump)
            fixture.wait(.seconds(120))
            #expect(try fixture.visit("/live?key=\(key)").rights.holder == holder)
        }
        fixture.clockJump.accept(40 * 86_400_000)
        fixture.wait(.seconds(3600))
        #expect(fixture.store.records(in: "credentials").isEmpty)
    }

    @Test func theIDOfACredentialIsNotEnough() throws {
        let id = try fixture.value(of: credentials.issue(display)).credential.id
        for key in [id, id + ".", id + ".00"] { #expect(try fixture.visit("/live?key=\(key)").cameWithVoidKey) }
    }

    @Test func whatAnotherNodeIssuesAndRevokesCountsHere() throws {
        let other = Credentials(store: fixture.store, clock: fixture.clock)
        let visit = try fixture.visit("/live?key=\(try fixture.value(of: other.issue(display)).secret)")
        #expect(visit.rights.allow(.view))
        try fixture.value(of: other.revoke { $0.grant == display })
        #expect(!visit.rights.allow(.view))
    }

    @Test func ofTwoClaimsAtOnceOnlyOneGetsACookie() throws {
        let claim = try fixture.value(of: credentials.issueUnclaimed(display, expires: nil)).secret
        var statuses: [Int] = []
        for _ in 1...2 { _ = try fixture.claim(claim).subscribe(onSuccess: { statuses.append($0.status) }) }
        fixture.wait(.zero)
        #expect(statuses.sorted() == [204, 401])
    }

    @Test func aClaimCannotUndoARevocationThatIsUnderWay() throws {
        let claim = try fixture.value(of: credentials.issueUnclaimed(display, expires: nil)).secret
        _ = credentials.revoke { _ in true }.subscribe { _ in }
        #expect(try fixture.value(of: fixture.claim(claim)).status == 401)
        #expect(credentials.all.isEmpty)
    }

    @Test func aClaimLastsFiveMinutes() throws {
        let claim = try fixture.value(of: credentials.issueUnclaimed(display, expires: nil)).secret
        fixture.wait(.seconds(300))
        #expect(try fixture.value(of: fixture.claim(claim)).status == 401)
    }

    @Test func aDisplaysCookieIsSetAfreshWhenItIsUsed() throws {
        let claim = try fixture.value(of: credentials.issueUnclaimed(display, expires: nil)).secret
        let field = try #require(try fixture.value(of: fixture.claim(claim)).headers["Set-Cookie"])
        #expect(field.hasPrefix("vitrine-display=") && field.contains("Max-Age=34560000"))
        let request = try Request(target: "/live", headers: ["Cookie": String(field.prefix { $0 != ";" })])
        #expect(fixture.gate.renewingCookie(of: request, in: .noContent).headers["Set-Cookie"] == field)
    }

    @Test func aBrowserThatIsPairedAndSignedInCanBeEither() throws {
        try fixture.configure("{viewing: login}")
        let signIn = Grant.signIn(name: "admin", seal: fixture.gate.adminDigest)
        let keys = try [display, signIn].map { try fixture.value(of: credentials.issue($0)).secret }
        let headers: Headers = ["Cookie": "vitrine-display=\(keys[0]); vitrine=\(keys[1])"]
        #expect(
            try fixture.visit(headers: headers).rights.holder
                == .user(Person(name: "admin", authenticator: .password, groups: [], isAdmin: true)))
        #expect(try fixture.visit(headers: headers, prefersDisplay: true).rights.holder == .display(id: "lobby"))
    }
}
