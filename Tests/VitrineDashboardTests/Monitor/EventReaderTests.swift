import Testing
import VitrineHTTP
import VitrineJSON
import VitrineTesting

@testable import VitrineDashboard

@Suite final class EventReaderTests {
    private let traffic = Traffic()
    private var received: [String] = []
    private lazy var stream = MemoryStream { [unowned self] in received.append($0.data["label"]?.string ?? "") }
    private lazy var reader = EventReader(stream: stream, ids: nil, traffic: traffic) { _ in }

    private func add(_ id: String, _ number: Int, padding: Int = 0) {
        let data: JSON = [
            "label": .string("\(id)\(number)"), "padding": .string(String(repeating: "x", count: padding)),
        ]
        reader.add(ServerSentEvent.frame(event: nil, data: data), for: id)
    }

    @Test func aShortStallLosesNothing() {
        stream.isStalled = true
        for number in 1...3 { add("a", number) }
        stream.isStalled = false
        #expect(received == ["a1", "a2", "a3"])
    }

    @Test func aBurstBeyondTheAllowanceLosesNothingWhileTheReaderTakesIt() {
        for number in 1...4 { add("a", number, padding: 150_000) }
        reader.flush()
        #expect(received == ["a1", "a2", "a3", "a4"])
    }

    @Test func aLongStallKeepsTheNewestOfEachIDAndThenEveryUpdateCountsAgain() {
        stream.isStalled = true
        add("b", 1)
        for number in 1...4 { add("a", number, padding: 150_000) }
        add("b", 2)
        stream.isStalled = false
        for number in 5...6 { add("a", number) }
        reader.flush()
        #expect(received == ["b2", "a4", "a5", "a6"])
        #expect((traffic.events, traffic.conflated) == (4, 4))
    }

    @Test func aReaderThatStallsWhileIDsComeAndGoIsDropped() {
        stream.isStalled = true
        for number in 0...50_000 { reader.add([], for: String(number)) }
        #expect(!stream.isOpen)
    }
}
