import Testing
import VitrineFlow
import VitrineHTTP
import VitrineJSON
import VitrineLive
import VitrineRx
import VitrineTesting

struct OutputTests {
    @Test func onlyTheLastValueOfATurnIsSentAndOnlyIfItIsNews() throws {
        try Server.run { server throws in
            let reader = try server.join()
            for level in 1...3 { server.shared.level.accept(level) }
            #expect(reader.read() == ["output level 3"])
            server.shared.level.accept(3)
            #expect(reader.read() == [])
        }
    }

    @Test func aStalledReaderGetsOnlyTheNewestAndHoldsUpNobody() throws {
        try Server.run { server throws in
            let (slow, quick) = (try server.join(), try server.join())
            slow.stream.isStalled = true
            for level in 1...3 {
                server.shared.level.accept(level)
                #expect(quick.read() == ["output level \(level)"])
            }
            server.wait(20)
            #expect(slow.read() == [])
            slow.stream.isStalled = false
            #expect(slow.read() == ["output level 3"])
        }
    }

    @Test func aStalledReaderKeepsNoClosedSceneAlive() throws {
        try Server.run { server throws in
            let reader = try server.open("route=/page")
            reader.stream.isStalled = true
            reader.post(["name": "back"])
            #expect(server.liveScenes == ["counter"])
        }
    }

    @Test(arguments: [
        ([1, 2, 3], "append points [3]"), ([2, 3, 4], "append points [3,4]"), ([2], "append points []"),
        ([1, 9, 3], "output points [1,9,3]"), ([0, 1, 2], "output points [0,1,2]"), ([1], "output points [1]"),
        ([], "output points []"),
    ])
    func aSeriesIsAppendedToOnlyWhenItsEndGrew(points: [Int], event: String) throws {
        try Server.run { server throws in
            let reader = try server.join()
            server.shared.points.accept(points)
            #expect(reader.read() == [event])
        }
    }

    @Test func aReaderThatMissedAnAppendGetsTheWholeSeries() throws {
        try Server.run { server throws in
            let (slow, quick) = (try server.join(), try server.join())
            slow.stream.isStalled = true
            for points in [[1, 2, 3], [2, 3, 4]] {
                server.shared.points.accept(points)
                #expect(quick.take().map { $0.data["keep"] } == [3])
            }
            slow.stream.isStalled = false
            #expect(slow.read() == ["output points [2,3,4]"])
        }
    }

    @Test func resumingDeliversJustTheEffectsThatDidNotArrive() throws {
        try Server.run { server throws in
            let first = try server.join()
            server.shared.toasts.accept(1)
            #expect(first.read() == ["effect toast 1"])
            let lastHeard = first.lastEventID
            // Written, but lost on its way.
            server.shared.toasts.accept(2)
            first.take()
            first.stream.drop()
            server.shared.toasts.accept(3)

            let second = try server.open(resuming: lastHeard)
            #expect(second.read().filter { $0.hasPrefix("effect") } == ["effect toast 2", "effect toast 3"])
            #expect(try second.resume().read().filter { $0.hasPrefix("effect") } == [])
        }
    }

    @Test(arguments: [(200, 200), (2000, 1024)])
    func aBurstOfEffectsIsKeptUpToALimit(sent: Int, delivered: Int) throws {
        try Server.run { server throws in
            let reader = try server.join()
            for number in 1...sent { server.shared.toasts.accept(number) }
            #expect(reader.take().map { $0.data["value"]?.int } == Array((1...sent).suffix(delivered)))
        }
    }

    @Test func everyViewerIsWrittenTheVerySameBuffer() throws {
        final class Tap: EventStream {
            let isWritable = true
            weak var delegate: (any EventStreamDelegate)?
            var writes: [[UInt8]] = []

            func write(_ bytes: [UInt8]) { writes.append(bytes) }
            func close() {}
        }
        try Server.run { server throws in
            let taps = (0..<50).map { _ in Tap() }
            for tap in taps { try server.hub.open(Request(target: "/live")).openStream?(tap) }
            server.shared.level.accept(1)
            server.wait(0)

            #expect(Set(taps.map(\.writes.count)) == [2])
            let buffers = taps.map { $0.writes[1].withUnsafeBytes { Int(bitPattern: $0.baseAddress) } }
            #expect(Set(buffers).count == 1)
        }
    }
}
