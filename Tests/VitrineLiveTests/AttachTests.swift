import Testing
import VitrineHTTP
import VitrineJSON
import VitrineLive
import VitrineTesting

struct AttachTests {
    private let state = ["output total 0", "output level 0", "output points [1,2]"]

    @Test func anAttachBeginsWithHelloTheTreeAndEveryOutput() throws {
        try Server.run { server throws in
            let reader = try server.open()
            let events = reader.take()
            #expect(events.map(\.name) == ["hello", "navigation", "output", "output", "output"])
            #expect(events[0].data == ["protocol": 1, "session": .string(reader.session), "build": "b1", "time": 0])
            let scenes: JSON = [
                [
                    "id": "s1", "kind": "counter", "parent": nil, "presentation": "root",
                    "inputs": ["add", "open", "quit"],
                ],
                [
                    "id": "widget", "kind": "widget", "parent": "s1", "presentation": "slot", "inputs": [],
                    "slot": "main",
                ],
            ]
            #expect(events[1].data == ["route": "/", "animated": false, "scenes": scenes])
            #expect(events.dropFirst().allSatisfy { $0.id == nil })
        }
    }

    @Test func resumingKeepsTheStateAndSendsItAllAgain() throws {
        try Server.run { server throws in
            let first = try server.join()
            first.post(add(5))
            first.stream.drop()
            server.wait(59)
            let second = try first.resume()
            #expect(second.session == first.session)
            #expect(second.read() == ["hello", "navigation /", "output total 5"] + state.dropFirst())
            server.wait(600)
            #expect(server.hub.sessionCount == 1)
        }
    }

    @Test func afterAMinuteTheSessionIsGoneAndItsRouteRebuildsIt() throws {
        try Server.run { server throws in
            let first = try server.join()
            first.stream.drop()
            server.wait(60)
            #expect(server.liveScenes == [])
            #expect(first.post(add(1)).status == 404)
            let second = try server.open("route=/page", resuming: first.lastEventID)
            #expect(second.session != first.session)
            #expect(second.read() == ["hello", "navigation /page"] + state)
        }
    }

    @Test func eachDropWaitsItsOwnMinute() throws {
        try Server.run { server throws in
            let (first, other) = (try server.join(), try server.join())
            first.stream.drop()
            server.wait(10)
            other.stream.drop()
            server.wait(30)
            try first.resume().stream.drop()
            server.wait(59)
            #expect([first, other].map { $0.post(add(1)).status } == [204, 404])
            server.wait(1)
            #expect(server.hub.sessionCount == 0)
        }
    }

    @Test func aLateCloseOfTheOldStreamSparesItsReplacement() throws {
        try Server.run { server throws in
            let first = try server.join()
            let second = try first.resume()
            #expect(!first.stream.isOpen)
            first.stream.drop()
            server.wait(120)
            second.take()
            second.post(add(1))
            #expect(second.read() == ["output total 1"])
        }
    }

    @Test(arguments: ["SESSION", "SESSION..0", "SESSION.guess.0", "SESSION.a.-1", "SESSION.a.99999999999999999999", ""])
    func withoutTheSecretThereIsNoResuming(eventID: String) throws {
        try Server.run { server throws in
            let owner = try server.join()
            let other = try server.open(resuming: eventID.replacing("SESSION", with: owner.session))
            #expect(other.session != owner.session)
            #expect(owner.stream.isOpen)
        }
    }

    @Test func pastTheWaitingLimitTheOldestEnds() throws {
        try Server.run(waitingLimit: 2) { server throws in
            let readers = try (0..<4).map { _ in try server.join() }
            for reader in readers.dropLast() { reader.stream.drop() }
            #expect(readers.map { $0.post(add(1)).status } == [404, 204, 204, 204])
        }
    }

    @Test func pollsShareASessionWhichIsWatchedForAWhile() throws {
        try Server.run(waitingLimit: 2) { server throws in
            let first = try server.open("poll=1")
            #expect(first.read() == ["hello", "navigation /"] + state)
            first.post(add(2, seq: 1))
            server.shared.toasts.accept(7)
            let second = try server.open("poll=1", resuming: first.lastEventID)
            #expect(second.read().dropFirst(2) == ["output total 2"] + state.dropFirst() + ["effect toast 7", "ack 1"])
            for _ in 0..<10 {
                #expect(try server.open("poll=1", resuming: second.lastEventID).session == first.session)
            }
            server.wait(14)
            #expect(server.hub.viewers == 1)
            server.wait(1)
            #expect(server.hub.viewers == 0)
            server.wait(45)
            #expect(server.hub.sessionCount == 0)
        }
    }

    @Test func aQuietStreamIsPingedEveryTenSeconds() throws {
        try Server.run { server throws in
            let reader = try server.join()
            server.wait(30)
            #expect(reader.take().map(\.data) == [["time": 10_000], ["time": 20_000], ["time": 30_000]])
        }
    }

    @Test(arguments: ["route=page", "route=", "route=/" + String(repeating: "a", count: 2048)])
    func aBadRouteStartsNothing(query: String) {
        Server.run { server in
            #expect(throws: HTTPError.self) { try server.open(query) }
            #expect(server.hub.sessionCount == 0)
        }
    }

    @Test(arguments: [false, true])
    func theStreamClosesWhenTheRootEnds(atOnce: Bool) throws {
        try Server.run { server throws in
            server.quitsOnAppearing = atOnce
            let reader = try server.open()
            reader.post(["scene": "s1", "name": "quit"])
            #expect(!reader.stream.isOpen)
            #expect(server.hub.sessionCount == 0)
        }
    }
}
