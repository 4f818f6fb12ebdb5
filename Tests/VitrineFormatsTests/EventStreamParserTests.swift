import Testing
import VitrineFormats
import VitrinePropertyTestSupport

struct EventStreamParserTests {
    typealias Event = EventStreamParser.Event

    @Test func followsTheRulesForLinesAndFields() throws {
        var parser = EventStreamParser()
        let stream =
            "\u{FEFF}event: up\r\ndata:  a:b\rdata\n: note\nother: 1\n\nevent: lost\n\n\u{FEFF}data: x\n\ndata:\n\n"
        #expect(try parser.receive(stream.utf8) == [Event(name: "up", data: " a:b\n"), Event(data: "")])
    }

    @Test func keepsTheLastCompleteID() throws {
        var parser = EventStreamParser(lastEventID: "0")
        for (text, id) in [
            ("data: a\n\n", "0"), ("id: 1\n\n", "1"), ("id: \0\n\n", "1"), ("id\ndata: b\n", "1"), ("\n", ""),
        ] {
            _ = try parser.receive(text.utf8)
            #expect(parser.lastEventID == id)
        }
    }

    @Test(
        arguments: [("250", .milliseconds(250)), ("+1", nil), ("1s", nil), ("99999999999999999999", .seconds(86_400))]
            as [(String, Duration?)])
    func takesOnlyDigitsAsRetry(text: String, retry: Duration?) throws {
        var parser = EventStreamParser()
        _ = try parser.receive("retry: \(text)\n".utf8)
        #expect(parser.retry == retry)
    }

    @Test func limitsAnEventButNotTheStream() throws {
        var parser = EventStreamParser(limit: 20)
        #expect(try parser.receive(String(repeating: "data: a\n\n", count: 50).utf8).count == 50)
        #expect(throws: FormatError.self) { try parser.receive(String(repeating: "data: a\n", count: 50).utf8) }
    }

    @Test(arguments: 1...4) func readsTheSameEventsHoweverTheStreamIsCut(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        for _ in 0..<100 {
            let ending = random.pick(["\n", "\r", "\r\n"])
            let sent = (0..<5).map { _ in Event(data: random.text(from: ["é", "😀", " ", ":", "\n"], upTo: 5)) }
            let lines = sent.flatMap {
                $0.data.split(separator: "\n", omittingEmptySubsequences: false).map { "data: \($0)" } + [""]
            }
            var rest = ArraySlice(("\u{FEFF}" + lines.map { $0 + ending }.joined()).utf8)
            var parser = EventStreamParser()
            var received: [Event] = []
            while !rest.isEmpty {
                let piece = rest.prefix(random.pick([0, 1, 2, 7]))
                received += try parser.receive(piece)
                rest.removeFirst(piece.count)
            }
            #expect(received == sent)
        }
    }
}
