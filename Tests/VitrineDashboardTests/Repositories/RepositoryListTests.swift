import Testing
import VitrineJSON
import VitrineTesting

struct RepositoryListTests {
    private let wall: TestWall
    private let client: HeadlessClient

    init() throws {
        wall = try .withRepositories()
        client = wall.open("/repositories")
    }

    @Test func openingSpinsUntilTheRowsArrive() throws {
        #expect(client.route == "/repositories/Swift")
        #expect(try [client.list("title"), client.list("isLoading")] == ["Swift", true])
        wall.wait(.seconds(1))
        #expect(try client.rowNames() == ["Swift/first", "Swift/second", "Swift/third"])
        #expect(try [client.list("isLoading"), client.list("alertMessage")] == [false, nil])
    }

    @Test func aNewLanguageClearsTheOldRowsAtOnce() throws {
        wall.wait(.seconds(1))
        try client.choose("go")
        #expect(try [client.list("title"), client.list("repositories")] == ["Go", []])
        #expect(client.route == "/repositories/Go")
    }

    @Test func aSlowReplyForTheLastLanguageNeitherShowsNorDelaysTheNext() throws {
        wall.web.delay = .milliseconds(10)
        try client.choose("Go")
        wall.wait(.milliseconds(10))
        #expect(try client.rowNames().first == "Go/first")
        wall.wait(.seconds(5))
        #expect(try client.rowNames().first == "Go/first")
    }

    @Test func reloadFetchesAgainButNotTwiceAtOnce() throws {
        wall.wait(.seconds(1))
        wall.list(["new"], for: "Swift")
        for _ in 1...2 { try client.send("reload", to: "repositoryList") }
        #expect(try client.list("isLoading") == true)
        wall.wait(.seconds(5))
        #expect(try client.rowNames() == ["Swift/new"])
        #expect(wall.web.requests.count == 2)
    }

    @Test func aFailedReloadKeepsItsRowsAndItsAlertCanBeDismissed() throws {
        wall.wait(.seconds(1))
        wall.list(nil, for: "Swift")
        for _ in 1...2 {
            try client.send("reload", to: "repositoryList")
            wall.wait(.seconds(1))
            #expect(try client.list("alertMessage") == "Could not reach test: connection refused.")
            #expect(try [client.list("isLoading"), client.list("canShowSample")] == [false, false])
            try client.send("dismissAlert", to: "repositoryList")
            #expect(try client.list("alertMessage") == nil)
        }
        #expect(try client.rowNames().count == 3)
    }

    @Test func samplesLastAcrossLanguagesUntilAReloadSucceeds() throws {
        wall.list(nil, for: "Swift")
        wall.wait(.seconds(1))
        #expect(try client.list("canShowSample") == true)
        try client.send("showSample", to: "repositoryList")
        try client.choose("Go")
        try client.send("loadMore", to: "repositoryList")
        #expect(try [client.list("isSample"), client.list("canLoadMore")] == [true, false])
        #expect(try Set(client.rowNames()).count == 45)
        #expect(wall.web.requests.count == 1)

        try client.send("reload", to: "repositoryList")
        #expect(try client.list("isSample") == true)
        wall.wait(.seconds(1))
        #expect(try client.list("isSample") == false)
        #expect(try client.rowNames().first == "Go/first")
    }

    @Test func leavingCancelsTheRequestAndReturningMakesItAgain() throws {
        try client.navigate(to: "/boards/main")
        wall.wait(.seconds(30))
        #expect(wall.web.requests.count == 1)
        try client.send("select", "repositories", to: "tabs")
        #expect(try client.list("isLoading") == true)
        wall.wait(.seconds(1))
        #expect(try client.rowNames().count == 3)
    }

    @Test func twoBrowsersAreIndependent() throws {
        let other = wall.open("/repositories/Swift")
        try client.choose("Go")
        wall.wait(.seconds(2))
        #expect(try [client.rowNames().first, other.rowNames().first] == ["Go/first", "Swift/first"])
    }

    @Test func offlineShowsSamplesAndAsksNobody() throws {
        let wall = try TestWall.withRepositories(isOffline: true)
        let client = wall.open("/repositories/Zig")
        try client.send("reload", to: "repositoryList")
        #expect(try [client.list("isSample"), client.list("alertMessage")] == [true, nil])
        #expect(try client.rowNames().count == 30)
        #expect(wall.web.requests.isEmpty)
    }
}
