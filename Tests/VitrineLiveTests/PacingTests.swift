import Testing
import VitrineJSON
import VitrineLive
import VitrineLoop
import VitrineTesting

/// A hundred viewers of one shared scene, on a loop that turns only when told to.
@Suite struct PacingTests {
    private func withCrowd(_ test: (Server, [Reader]) throws -> Void) throws {
        try Server.run(tick: 0.001) { server throws in
            let crowd = try (0..<100).map { _ in try server.open() }
            server.hub.flush()
            for reader in crowd { reader.take() }
            server.heldTurns = []
            try test(server, crowd)
        }
    }

    /// Makes news faster than a round can deliver it, and lets that round end.
    private func flood(_ server: Server, _ crowd: [Reader]) {
        for level in 1...4 {
            server.shared.level.accept(level)
            server.turn()
        }
        server.shared.level.accept(5)
        server.turnUntilIdle()
        for reader in crowd { reader.take() }
    }

    @Test func updatesThatEachWaitForTheLastAllGoOutAtOnce() throws {
        try withCrowd { server, crowd in
            for level in 1...20 {
                server.shared.level.accept(level)
                server.turnUntilIdle()
                #expect(crowd.allSatisfy { $0.read() == ["output level \(level)"] })
            }
        }
    }

    @Test func aViewerWhoJoinsBetweenTwoUpdatesGetsTheSecond() throws {
        try withCrowd { server, _ in
            server.shared.level.accept(1)
            let newcomer = try server.open()
            server.turnUntilIdle()
            newcomer.take()
            server.shared.level.accept(2)
            server.turnUntilIdle()
            #expect(newcomer.read() == ["output level 2"])
        }
    }

    @Test func aCrowdIsServedABatchInEachTurnOfTheLoop() throws {
        try withCrowd { server, crowd in
            server.shared.level.accept(1)
            let served = (0..<5).map { _ in
                server.turn()
                return crowd.count { !$0.take().isEmpty }
            }
            #expect(served == [32, 32, 32, 4, 0])
        }
    }

    @Test func aFloodRestsAndThenGivesEveryoneTheNewestValue() throws {
        try withCrowd { server, crowd in
            flood(server, crowd)
            server.shared.level.accept(6)
            server.wait(24)
            server.turnUntilIdle()
            #expect(crowd.allSatisfy { $0.read() == [] })
            server.wait(1)
            server.turnUntilIdle()
            #expect(crowd.allSatisfy { $0.read() == ["output level 6"] })
        }
    }

    @Test func afterAFloodALoneUpdateGoesOutAtOnceAgain() throws {
        try withCrowd { server, crowd in
            flood(server, crowd)
            server.wait(25)
            server.turnUntilIdle()
            for reader in crowd { reader.take() }
            server.shared.level.accept(6)
            server.turnUntilIdle()
            #expect(crowd.allSatisfy { $0.read() == ["output level 6"] })
        }
    }

    @Test func anInputIsAnsweredDuringARest() throws {
        try withCrowd { server, crowd in
            flood(server, crowd)
            crowd[0].post(add(2, seq: 1))
            server.turn()
            #expect(crowd[0].read() == ["output total 2", "output level 5", "ack 1"])
        }
    }

    @Test func aLateAnswerToAnInputGoesAheadOfTheRound() throws {
        try withCrowd { server, crowd in
            for reader in crowd.suffix(50) { reader.post(add(0)) }
            server.turnUntilIdle()
            server.wait(900)
            server.shared.level.accept(1)
            server.turn()
            #expect(crowd.suffix(50).allSatisfy { $0.read() == ["output level 1"] })
        }
    }

    @Test func aViewerWhoHasStoppedClickingIsPacedLikeTheRest() throws {
        try withCrowd { server, crowd in
            crowd[0].post(add(0))
            server.turnUntilIdle()
            server.wait(2000)
            flood(server, crowd)
            server.shared.level.accept(6)
            server.turnUntilIdle()
            #expect(crowd[0].read() == [])
        }
    }

    @Test func aCrowdsPingsAreSpreadOut() throws {
        try withCrowd { server, crowd in
            let pinged = [10_000, 2, 20, 2, 9_999, 1].map { milliseconds in
                server.wait(milliseconds)
                return crowd.count { $0.read() == ["ping"] }
            }
            #expect(pinged == [8, 8, 80, 4, 0, 8])
        }
    }
}
