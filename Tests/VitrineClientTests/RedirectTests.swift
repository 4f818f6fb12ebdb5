import Testing
import VitrineClient
import VitrineHTTP

struct RedirectTests {
    let fixture: ClientFixture
    /// The same server under another name, which makes it another origin.
    let elsewhere: String

    init() throws {
        fixture = try ClientFixture()
        elsewhere = "http://localhost:\(fixture.server.address.port)"
    }

    @Test func withinAnOriginEverythingIsKept() throws {
        let response = try fixture.send(confidential(fixture.redirect(to: "record")))
        #expect(response.url == fixture.url("/record"))
        #expect(response.body == Array("Recorded".utf8))
        #expect(try sentHeaders() == ["Bearer token", "key", "text/csv"])
    }

    @Test func anotherOriginGetsNoCredentialsOrCustomHeaders() throws {
        try fixture.send(confidential(fixture.redirect(to: elsewhere + "/record")))
        #expect(try sentHeaders() == [nil, nil, "text/csv"])
    }

    @Test func credentialsInTheURLStayBehindToo() throws {
        try fixture.send(ClientRequest(url: "http://a:b@\(fixture.host)/redirect?to=\(elsewhere)/record"))
        #expect(try sentHeaders().first == .some(nil))
    }

    @Test(arguments: [(301, "GET"), (302, "GET"), (303, "GET"), (307, "POST"), (308, "POST")])
    func theStatusDecidesWhetherAPostIsRepeated(status: Int, method: String) throws {
        try fixture.send(ClientRequest(url: fixture.redirect(to: "/record", status: status), method: "POST", body: [1]))
        #expect(fixture.recorded.map(\.method) == [method])
        #expect(fixture.recorded.map(\.body) == [method == "POST" ? [1] : []])
    }

    @Test func aBodyIsNotSentToAnotherOrigin() {
        #expect(throws: refusal("it would send the request's body to \(elsewhere)")) {
            try fixture.send(
                ClientRequest(url: fixture.redirect(to: elsewhere, status: 307), method: "POST", body: [1]))
        }
    }

    @Test func aLoopEnds() {
        #expect(throws: refusal("there were 10 before it")) { try fixture.send(.init(url: fixture.url("/redirect"))) }
    }

    @Test func anotherSchemeIsRefused() {
        #expect(throws: refusal("it leads to no http or https URL")) {
            try fixture.send(ClientRequest(url: fixture.redirect(to: "ftp://wall.invalid/")))
        }
    }

    @Test func offlineHoldsAfterARedirect() {
        #expect(throws: ClientError.offline(host: "wall.invalid")) {
            try fixture.send(ClientRequest(url: fixture.redirect(to: "//wall.invalid/")))
        }
    }

    @Test func aCookieLastsForOneFetchAndJoinsThoseThatWereGiven() throws {
        var sent: [[String]] = []
        fixture.router.get("/gate") { request in
            sent.append(request.headers.values(of: "Cookie"))
            let isKnown = request.headers["Cookie"]?.contains("seen=1") == true
            return isKnown
                ? .text("Open") : Response(status: 302, headers: ["Set-Cookie": "seen=1", "Location": "/gate"])
        }
        #expect(try fixture.send(ClientRequest(url: fixture.url("/gate"))).status == 200)
        #expect(try fixture.send(ClientRequest(url: fixture.url("/gate"), headers: ["Cookie": "own=2"])).status == 200)
        #expect(sent == [[], ["seen=1"], ["own=2"], ["seen=1; own=2"]])
    }

    @Test func noCookieGoesToAnotherHost() throws {
        fixture.router.get("/leave") { [elsewhere] _ in
            Response(status: 302, headers: ["Set-Cookie": "seen=1", "Location": elsewhere + "/record"])
        }
        try fixture.send(ClientRequest(url: fixture.url("/leave"), headers: ["Cookie": "own=2"]))
        #expect(fixture.recorded.map { $0.headers["Cookie"] } == [nil])
    }

    @Test func followingCanBeTurnedOff() throws {
        #expect(try fixture.send(.init(url: fixture.redirect(to: "/record"), followsRedirects: false)).status == 302)
    }

    private func confidential(_ url: String) -> ClientRequest {
        ClientRequest(url: url, headers: ["X-Key": "key", "Accept": "text/csv"], authorization: .bearer("token"))
    }

    private func sentHeaders() throws -> [String?] {
        let request = try #require(fixture.recorded.first)
        return ["Authorization", "X-Key", "Accept"].map { request.headers[$0] }
    }

    private func refusal(_ reason: String) -> ClientError {
        .badRedirect(host: fixture.host, reason: reason)
    }
}
