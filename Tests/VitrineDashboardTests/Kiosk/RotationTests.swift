import Testing
import VitrineConfig
import VitrineJSON

@Suite struct RotationTests {
    let test: TestWall

    init() throws { test = try .forKiosks() }

    @Test func eachItemShowsForItsOwnTimeUnderOneAddress() {
        let screen = test.open("/kiosk/lobby")
        var boards: [String?] = []
        for _ in 0..<6 {
            boards.append(screen.board)
            #expect(screen.route == "/kiosk/lobby")
            test.wait(.seconds(10))
        }
        #expect(boards == ["a", "a", "b", "b", "c", "a"])
    }

    @Test func aScreenThatJoinsLateIsInStep() throws {
        let first = test.open("/kiosk/lobby")
        test.wait(.seconds(33))
        let second = test.open("/kiosk/lobby")
        #expect(try second.output("turn", of: "kiosk") == first.output("turn", of: "kiosk"))
        test.wait(.seconds(7))
        #expect([first.board, second.board] == ["c", "c"])
    }

    @Test func theNextBoardHasItsDataBeforeItShows() throws {
        test.web.delay = .seconds(3)
        let screen = test.open("/kiosk/lobby")
        test.wait(.seconds(29))
        #expect(test.web.requests.isEmpty)
        test.wait(.seconds(11))
        #expect(try screen.state("api", "data.value") == 7)
    }

    @Test func aFailingSourceDoesNotStopIt() throws {
        test.web.replies = [:]
        let screen = test.open("/kiosk/lobby")
        test.wait(.seconds(45))
        #expect(try screen.state("api", "phase") == "failed")
        test.wait(.seconds(5))
        #expect(screen.board == "a")
    }

    @Test func aScreenThatHasGoneFetchesNothing() {
        let screen = test.open("/kiosk/lobby")
        test.wait(.seconds(31))
        screen.disconnect()
        let requests = test.web.requests.count
        test.wait(.seconds(50))
        #expect(test.web.requests.count == requests)
    }

    @Test(arguments: [-86_400_000 - 5000, 86_400_000 + 5000])
    func aJumpOfTheWallClockDoesNotFreezeIt(jump: Int) {
        let screen = test.open("/kiosk/lobby")
        test.clockJump.accept(jump)
        var boards: Set<String?> = []
        for _ in 0..<20 {
            test.wait(.seconds(5))
            boards.insert(screen.board)
        }
        #expect(boards == ["a", "b", "c"])
    }

    @Test func aBoardOrAllPlaysWithoutAPlaylist() throws {
        let (one, all) = (test.open("/kiosk/b"), test.open("/kiosk/all"))
        var boards: Set<String?> = []
        for _ in 0..<3 {
            test.wait(.seconds(30))
            boards.insert(all.board)
        }
        #expect(boards == ["a", "b", "c"])
        #expect(one.board == "b")
        #expect(try one.output("turn", of: "kiosk")["end"] == .null)
        #expect(test.open("/kiosk/nothing").kinds == ["notFound"])
    }

    @Test func aTouchPausesItUntilAMinuteOfQuiet() throws {
        let screen = test.open("/kiosk/lobby")
        try screen.send("touch", to: "kiosk")
        test.wait(.seconds(25))
        try screen.navigate(to: "/boards/a/errors")
        test.wait(.seconds(59))
        #expect(screen.kinds.last == "widgetDetail")
        #expect(screen.route == "/kiosk/lobby")
        test.wait(.seconds(1))
        #expect(screen.board == "b")
        #expect(try screen.output("isAttended", of: "kiosk") == false)
        test.wait(.seconds(15))
        #expect(screen.kinds == ["kiosk", "board", "number"])
    }

    @Test func arrowsStepBothWays() throws {
        let screen = test.open("/kiosk/lobby")
        var boards: [String?] = []
        for step in [-1, -1, 1, .max] {
            try screen.send("step", .integer(step), to: "kiosk")
            boards.append(screen.board)
        }
        #expect(boards == ["c", "b", "c", "a"])
    }

    @Test func itFollowsAReloadThatRemovesItsPlaylist() throws {
        let screen = test.open("/kiosk/lobby")
        try test.configure("boards: [{id: only}]")
        #expect(screen.board == "only")
    }

    @Test func turningLeavesNothingBehind() {
        let screen = test.open("/kiosk/lobby")
        test.wait(.seconds(50))
        let afterOneRound = screen.coordinatorCount
        test.wait(.seconds(50 * 30))
        #expect(screen.coordinatorCount == afterOneRound)
    }

    @Test(arguments: [
        ("p: [{board: nope}]", "unknown board \"nope\""), ("p: [{route: /boards/nope/x}]", "unknown board"),
        ("p: [{route: /displays}]", "a route below /boards/"), ("p: [{for: 5s}]", "either a board or a route"),
        ("p: []", "needs an item"), ("a: [{board: a}]", "duplicate board or playlist name"),
        ("all: [{board: a}]", "reserved"),
    ])
    func aFaultyPlaylistIsRefused(playlist: String, cause: String) {
        let errors = #expect(throws: ConfigErrors.self) {
            try test.configure("boards: [{id: a}]\nplaylists: {\(playlist)}")
        }
        #expect(errors?.lines.count == 1)
        #expect(errors?.description.contains(cause) == true)
    }
}
