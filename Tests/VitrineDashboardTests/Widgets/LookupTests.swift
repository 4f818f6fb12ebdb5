import Testing
import VitrineConfig
import VitrineDashboard
import VitrineJSON

/// The starter's own lookup.
@Suite struct LookupTests {
    static let url = "https://jsonplaceholder.typicode.com/users"
    static let users: JSON = [
        ["id": 1, "name": "Ada {username}", "username": "ada"], ["id": 2, "name": "Bo", "username": "b"],
    ]

    /// Without the starter's host source, which would read the real machine.
    func wall(users: JSON?, isOffline: Bool = false) throws -> TestWall {
        let starter = ConfigFile.starter.text.replacing("{type: host, every: 2s}", with: "{type: server, every: 1h}")
        return try TestWall(starter, isOffline: isOffline, replies: users.map { [Self.url: $0] } ?? [:])
    }

    @Test(
        arguments: [
            ("", "---"), ("  ", "---"), ("2", "I found Bo aka b"), (" 2 ", "I found Bo aka b"), ("3", "User not found"),
            ("Bo", "User not found"), ("1", "I found Ada {username} aka ada"),
        ] as [(JSON, JSON)])
    func aQueryGetsItsSentence(query: JSON, answer: JSON) throws {
        let test = try wall(users: Self.users)
        let client = test.open("/boards/community")
        try client.send("find", query, to: "lookup")
        #expect(try client.output("found", of: "lookup") == answer)
    }

    @Test(arguments: [(0, "The system has 0 users"), (1, "The system has 1 user"), (2, "The system has 2 users")])
    func itCountsTheUsers(count: Int, sentence: String) throws {
        let test = try wall(users: .array(Array(Self.users.array?.prefix(count) ?? [])))
        #expect(try test.open("/boards/community").output("countInfo", of: "lookup").string == sentence)
    }

    @Test func theUsersAreFetchedOnceAndOnlyForAViewer() throws {
        let test = try wall(users: Self.users)
        let client = test.open()
        #expect(test.web.requests.isEmpty)
        try client.navigate(to: "/boards/community")
        test.wait(.seconds(3600))
        #expect(test.web.requests.count { $0 == Self.url } == 1)
    }

    @Test func afterAFailureOneViewerCanSeeTheSampleAndThenRetry() throws {
        let test = try wall(users: nil)
        let (client, other) = (test.open("/boards/community"), test.open("/boards/community"))
        #expect(try client.state("users", "canShowSample") == true)
        try client.send("showSample", to: "lookup")
        #expect(try client.state("users", "isSample") == true)
        #expect(try client.output("countInfo", of: "lookup") == "The system has 10 users")
        #expect(try other.state("users", "phase") == "failed")

        test.web.replies[Self.url] = Self.users
        try client.send("retry", to: "lookup")
        test.wait(.seconds(2))
        #expect(try client.state("users", "isSample") == false)
        #expect(try client.output("countInfo", of: "lookup") == "The system has 2 users")
    }

    @Test func offlineGoesStraightToTheSample() throws {
        let test = try wall(users: nil, isOffline: true)
        #expect(try test.open("/boards/community").state("users", "isSample") == true)
        #expect(test.web.requests.isEmpty)
    }
}
