import Testing
import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineTesting

@testable import VitrineScreens

struct RepositoriesFlowTests {
    private let wall: TestWall
    private let client: HeadlessClient
    private let coordinatorsAtRest: Int

    init() throws {
        wall = try .withRepositories()
        client = wall.open("/repositories/Swift")
        wall.wait(.seconds(1))
        coordinatorsAtRest = client.coordinatorCount
    }

    @Test(arguments: ["Cancel", "Escape", "Back", "the same language"])
    func closingThePickerChangesNothing(way: String) throws {
        try client.send("chooseLanguage", to: "repositoryList")
        #expect(try client.scene("languageList").presentation == "modal")
        switch way {
        case "Cancel": try client.send("cancel", to: "languageList")
        case "Escape": try client.back()
        case "Back": try client.navigate(to: "/repositories/Swift")
        default: try client.send("selectLanguage", "swift", to: "languageList")
        }
        #expect(client.kinds == ["tabs", "repositoryList"])
        #expect(try client.rowNames().count == 3)
        #expect(client.coordinatorCount == coordinatorsAtRest)

        try client.choose("Go")
        #expect(try client.list("title") == "Go")
    }

    @Test func aDoubleClickOpensOnePicker() throws {
        try client.send("chooseLanguage", to: "repositoryList")
        #expect(throws: HeadlessClient.Refusal.self) { try client.send("chooseLanguage", to: "repositoryList") }
        #expect(client.kinds == ["tabs", "repositoryList", "languageList"])
    }

    @Test(arguments: [
        (" ", ["Swift", "Objective-C", "Java", "C", "C++", "Python", "C#"] as [JSON]),
        ("c", ["C", "C++", "C#", "Clojure", "CSS", "Objective-C", "JavaScript"]),
        ("scr", ["JavaScript", "TypeScript", "scr"]),
        ("golang", ["Go"]),
        (" Fortran ", ["Fortran"]),
    ])
    func thePickerFiltersAndOffersWhatIsTyped(typed: String, firstSeven: [JSON]) throws {
        try client.send("chooseLanguage", to: "repositoryList")
        try client.send("filter", .string(typed), to: "languageList")
        #expect(try client.output("languages", of: "languageList").array?.prefix(7) == firstSeven[...])
    }

    @Test func aBlankNameLeavesThePickerOpen() throws {
        try client.choose("  ")
        #expect(client.kinds.last == "languageList")
    }

    @Test(arguments: ["2", 2] as [JSON])
    func selectingARowPushesItAndBackKeepsTheRows(id: JSON) throws {
        try client.send("selectRepository", id, to: "repositoryList")
        #expect(client.route == "/repositories/Swift/Swift/second")
        #expect(try [client.detail("title"), client.detail("isLoading")] == ["Swift/second", false])
        try client.back()
        #expect(try client.rowNames().count == 3)
        #expect(client.coordinatorCount == coordinatorsAtRest)
        #expect(wall.web.requests.count == 1)
    }

    @Test func aStaleRowChangesNothing() throws {
        try client.send("selectRepository", "99", to: "repositoryList")
        #expect(client.kinds.last == "repositoryList")
    }

    @Test func historyMovesBetweenDetailsAndLanguages() throws {
        for route in ["/repositories/Swift/Swift/first", "/repositories/Swift/Swift/third", "/repositories/Go"]
            as [Route]
        {
            try client.navigate(to: route)
            #expect(client.route == route)
            #expect(client.kinds.count == route.path.count / 2 + 1)
        }
        #expect(client.coordinatorCount == coordinatorsAtRest)
    }

    @Test func aDeepLinkFetchesOnlyItsRepositoryAndAFailureCanBeRetried() throws {
        let client = wall.open("/repositories/Go/far/away")
        #expect(
            try [client.detail("title"), client.detail("repository"), client.detail("isLoading")] == [
                "far/away", nil, true,
            ])
        wall.wait(.seconds(1))
        #expect(try client.detail("alertMessage") == "Could not reach test: connection refused.")
        #expect(wall.web.requests.dropFirst() == ["https://api.github.com/repos/far/away"])

        wall.web.replies["https://api.github.com/repos/far/away"] = [
            "id": 7, "full_name": "far/away", "forks_count": 3,
        ]
        try client.send("reload", to: "repositoryDetail")
        wall.wait(.seconds(1))
        #expect(try [client.detail("repository")["forks"], client.detail("alertMessage")] == [3, JSON.null])
    }

    @Test(arguments: ["/repositories/Go/owner", "/repositories/Go/a/b/c", "/repositories/%20"] as [Route])
    func aRouteOfTheWrongShapeIsNotFound(route: Route) throws {
        try client.navigate(to: route)
        #expect(client.kinds.last == "notFound")
    }

    @Test func leavingInTheMiddleOfARequestReleasesEverything() throws {
        weak var released: RepositoriesCoordinator?
        let client = HeadlessClient(route: "/repositories/Go", scheduler: wall.scheduler) { [wall] in
            let coordinator = RepositoriesCoordinator(github: wall.github, language: .swift)
            released = coordinator
            return coordinator
        }
        try client.send("chooseLanguage", to: "repositoryList")
        #expect(released != nil)
        client.close()
        #expect(released == nil)

        // Had the request lived on, its answer would now be in the cache.
        wall.wait(.seconds(5))
        #expect(try wall.open("/repositories/Go").list("isLoading") == true)
    }

    @Test func theTabTakesItsPlaceAndWorksUnlisted() throws {
        let wall = try TestWall("{boards: [{id: a}, {id: b}], repositories: {language: go, position: 2}}")
        let client = wall.open("/repositories")
        #expect(client.route == "/repositories/Go")
        #expect(try client.output("tabs", of: "tabs").each("id") == ["a", "repositories", "b"])

        try wall.configure("boards: [{id: a}, {id: repositories}]")
        #expect(try wall.open().output("tabs", of: "tabs").each("title") == ["A", "Repositories"])
        #expect(wall.open("/repositories/C").kinds == ["tabs", "repositoryList"])
        #expect(wall.open("/boards/repositories").kinds == ["tabs", "board"])
    }
}
