import Testing
import VitrineFormats
import VitrineJSON
import VitrineTesting

struct RepositoriesWidgetTests {
    private let wall: TestWall
    private let client: HeadlessClient

    init() throws {
        wall = try .withRepositories()
        client = wall.open("/boards/community")
    }

    private func rowNames() throws -> [JSON] { try client.state("top", FieldPath("data.repositories")).each("name") }
    private func state(_ path: String) throws -> JSON { try client.state("top", FieldPath(path)) }

    @Test func itLoadsAndShowsTheHeadOfTheList() throws {
        #expect(try state("phase") == "loading")
        wall.wait(.seconds(1))
        #expect(try rowNames() == ["Swift/first", "Swift/second"])
        #expect(try [state("phase"), state("health.level"), state("isPushed")] == ["ready", "ok", false])
    }

    @Test func thePickerChangesOneViewersLanguage() throws {
        let other = wall.open("/boards/community")
        try client.choose("Go", in: "widget:top")
        wall.wait(.seconds(2))
        #expect(try [client, other].map { try $0.output("language", of: "widget:top") } == ["Go", "Swift"])
        #expect(try rowNames() == ["Go/first", "Go/second"])
    }

    @Test func itKeepsFreshOnlyWhileItIsSeen() throws {
        wall.wait(.seconds(1))
        wall.list(["new"], for: "Swift")
        wall.wait(.seconds(360))
        #expect(try rowNames() == ["Swift/new"])
        try client.navigate(to: "/boards/main")
        wall.wait(.seconds(3600))
        #expect(wall.web.requests.count == 2)
    }

    @Test func oldRowsStayButNeverLookLive() throws {
        wall.wait(.seconds(1))
        wall.list(nil, for: "Swift")
        wall.wait(.seconds(960))
        #expect(try rowNames().count == 2)
        #expect(try state("updatedAt") == .integer(TestWall.startTime + 1000))
        #expect(
            try state("health") == [
                "level": "unknown", "stale": true, "error": "Could not reach test: connection refused.",
            ])
    }

    @Test func aFailureOffersSamplesAndRetryLeavesThem() throws {
        wall.list(nil, for: "Swift")
        wall.wait(.seconds(1))
        #expect(try [state("phase"), state("canShowSample")] == ["failed", true])
        try client.send("showSample", to: "widget:top")
        #expect(try [state("phase"), state("isSample")] == ["ready", true])

        wall.list(["back"], for: "Swift")
        try client.send("retry", to: "widget:top")
        wall.wait(.seconds(1))
        #expect(try state("isSample") == false)
        #expect(try rowNames() == ["Swift/back"])
    }
}
