import Testing
import VitrineHTTP
import VitrineJSON
import VitrineTesting

struct InputTests {
    @Test func anAckFollowsTheOutputsThatItsInputCaused() throws {
        try Server.run { server throws in
            let reader = try server.join()
            #expect(reader.post(add(3, seq: 1)).status == 204)
            #expect(reader.read() == ["output total 3", "ack 1"])
        }
    }

    @Test func aRetryIsAppliedOnceEvenAfterResuming() throws {
        try Server.run { server throws in
            let first = try server.join()
            first.post([add(1, seq: 1), add(10, seq: 2)])
            let second = try first.resume()
            #expect(second.read().last == "ack 2")
            #expect(second.post([add(1, seq: 1), add(10, seq: 2), add(100, seq: 3)]).status == 204)
            #expect(second.read() == ["output total 111", "ack 3"])
        }
    }

    @Test(
        arguments: [
            (7, 400, "is an object"),
            (["scene": "s1"], 400, "needs a \"name\""),
            (["scene": 1, "name": "add"], 400, "scene's id"),
            (["scene": "s1", "name": "ad"], 400, "use one of: add, open, quit"),
            (add("three"), 400, "The value of \"add\" is wrong"),
            (add(1e300), 400, "The value of \"add\" is wrong"),
            (add(1, seq: -1), 400, "\"seq\" must be"),
            (["name": "add"], 400, "\"navigate\" or \"back\""),
            (["name": "navigate", "value": "page"], 400, "starts with"),
            (["scene": "s9", "name": "add", "value": 1], 409, "not on screen"),
        ] as [(JSON, Int, String)])
    func aBadInputSaysWhyAndChangesNothing(body: JSON, status: Int, cause: String) throws {
        try Server.run { server throws in
            let reader = try server.join()
            let reply = reader.post(body)
            #expect(reply.status == status)
            #expect(reply.json["error"]?.string?.contains(cause) == true)
            #expect(reader.read() == [])
        }
    }

    @Test func aBodyThatIsNotJSONIsRefused() throws {
        try Server.run { server throws in
            let reader = try server.join()
            #expect(server.post(Array("{".utf8), to: reader.session).status == 400)
        }
    }

    @Test func aBatchSkipsAndListsWhatFails() throws {
        try Server.run { server throws in
            let reader = try server.join()
            let open: JSON = ["scene": "s1", "name": "open"]
            let reply = reader.post([add(1), open, open, add("x"), ["name": "back"], add("x"), add(2)])
            #expect(reply.status == 409)
            #expect(reply.json["failed"]?.array?.map { $0["index"] } == [2, 3, 5])
            #expect(reply.json["failed"]?.array?.map { $0["status"] } == [409, 409, 400])
            #expect(reader.read() == ["navigation /", "output total 3"])
        }
    }

    @Test func aFloodIsCutOffAndItsRetryCarriesOn() throws {
        try Server.run { server throws in
            let (reader, neighbour) = (try server.join(), try server.join())
            let flood = JSON.array((1...250).map { add(1, seq: $0) })
            let reply = reader.post(flood)
            #expect(reply.status == 429)
            #expect(reply.headers["Retry-After"] == "1")
            #expect(reply.json["failed"]?[0]?["index"] == 200)
            #expect(reader.read().first == "output total 200")
            #expect(neighbour.post(add(1)).status == 204)
            server.wait(1)
            #expect(reader.post(flood).status == 204)
            #expect(reader.read().first == "output total 250")
        }
    }

    @Test func navigateGoesToARouteHoweverOftenItIsSent() throws {
        try Server.run { server throws in
            let reader = try server.join()
            for _ in 0..<2 { reader.post(["name": "navigate", "value": "/page"]) }
            #expect(reader.read() == ["navigation /page"])
            #expect(server.liveScenes == ["counter", "page"])
        }
    }

    @Test func aPushStaysAnimatedWhenItsSlotsAreFilled() throws {
        try Server.run { server throws in
            let reader = try server.join()
            reader.post(["scene": "s1", "name": "open"])
            #expect(reader.take().map { $0.data["animated"] } == [true])
        }
    }
}
