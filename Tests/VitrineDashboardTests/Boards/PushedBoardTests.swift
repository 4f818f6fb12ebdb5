import Testing
import VitrineJSON

@testable import VitrineBoards

@Suite struct PushedBoardTests {
    let test: TestWall

    init() throws { test = try TestWall(widgets: "{id: shown, type: number}") }

    @Test func itsTabAppearsWithTheFirstIDThatNoBoardShows() throws {
        let client = test.open()
        test.push(["value": 1], to: "shown")
        #expect(try client.output("tabs", of: "tabs").each("id") == ["main"])
        test.push(["value": 42], to: "orders")
        #expect(try client.output("tabs", of: "tabs").each("id") == ["main", "pushed"])
    }

    @Test func anIDAppearsAtOnceAndGoesWhenForgotten() throws {
        let client = test.open("/boards/pushed")
        #expect(try client.output("hint", of: "board")["command"] == "vitrine push orders 42")
        test.wait(.seconds(1))
        test.push(["value": 42], to: "orders")
        #expect(try client.state("orders", "data.value") == 42)
        _ = test.pushed.forget("orders").subscribe()
        test.wait(.seconds(1))
        #expect(client.kinds == ["tabs", "board"])
    }

    @Test(
        arguments: [
            (["value": 42], "number"), (["current": "42", "last": 40], "number"), (["temperature": 21.5], "number"),
            (["value": 3, "max": 10], "gauge"), (["text": "hello"], "text"), (["value": "hello"], "text"),
            (["items": [["label": "a", "value": 1]]], "list"), (["comments": [["name": "a", "body": "b"]]], "list"),
            (["a": 1, "b": 2], "list"), (["rows": [["city": "Oslo", "sold": 3]]], "table"),
            (["points": [["x": 1, "y": 2]]], "chart"), (["up": true], "status"), (["deep": ["a": [1]]], "text"),
            (["image": "http://test/a.png"], "list"), (["url": "http://test/"], "list"),
        ] as [(JSONObject, String)])
    func theWidgetSuitsTheShape(values: JSONObject, kind: String) throws {
        test.push(values, to: "thing")
        let client = test.open("/boards/pushed")
        #expect(client.kinds.last == kind)
        #expect(try client.state("thing", "phase") == "ready")
    }

    @Test func theWidgetChangesWithTheShape() {
        test.push(["value": 3], to: "thing")
        let client = test.open("/boards/pushed")
        test.push(["max": 10], to: "thing")
        test.wait(.seconds(1))
        #expect(client.kinds == ["tabs", "board", "gauge"])
    }

    @Test func aListsCardGrowsWithItsRowsAndThenKeepsStill() throws {
        let client = test.open("/boards/pushed")
        for (count, height) in [(2, 1), (9, 2), (2, 2)] {
            test.push(["items": .array((0..<count).map(JSON.integer))], to: "thing")
            test.wait(.seconds(1))
            #expect(try client.state("thing", "size.rows") == .integer(height))
        }
    }

    @Test func anIDMovesToTheBoardThatComesToShowItAndBack() throws {
        test.push(["value": 42], to: "orders")
        let client = test.open("/boards/pushed")
        try test.configure("boards: [{id: main, widgets: [{id: orders, type: gauge}]}]")
        test.wait(.seconds(1))
        #expect(client.kinds == ["tabs", "board"])
        #expect(try test.open().state("orders", "data.value") == 42)
        try test.configure("boards: [{id: main}]")
        test.wait(.seconds(1))
        #expect(client.kinds == ["tabs", "board", "number"])
    }

    @Test func anIDThatWasLeftOutReturnsWhenPushedAgainOrWhenThereIsRoom() {
        let client = test.open("/boards/pushed")
        var shown: Set<String> { Set(client.scenes.map(\.id)).intersection((0...4).map { "widget:id-\($0)" }) }
        for number in 0..<PushedBoard.mostShown + 2 {
            test.push(["value": 1], to: "id-\(number)")
            test.wait(.milliseconds(1))
        }
        test.wait(.seconds(1))
        #expect(shown == ["widget:id-2", "widget:id-3", "widget:id-4"])

        for id in ["id-0", "new"] { test.push(["value": 2], to: id) }
        test.wait(.seconds(1))
        #expect(shown == ["widget:id-0", "widget:id-4"])

        _ = test.pushed.forget("new").subscribe()
        test.wait(.seconds(1))
        #expect(shown == ["widget:id-0", "widget:id-3", "widget:id-4"])
    }

    @Test func ofTooManyIDsItShowsTheLatest() throws {
        for number in 0...PushedBoard.mostShown {
            test.push(["value": 1], to: "id-\(number)")
            test.wait(.milliseconds(1))
        }
        let client = test.open("/boards/pushed")
        #expect(client.kinds.count { $0 == "number" } == PushedBoard.mostShown)
        #expect(!client.scenes.map(\.id).contains("widget:id-0"))
        #expect(try client.output("hint", of: "board")["text"]?.string?.contains("of 201 ids") == true)
    }
}
