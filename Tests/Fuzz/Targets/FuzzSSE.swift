@testable import VitrineFormats

func fuzzSSE(_ bytes: [UInt8]) throws -> Bool {
    let whole = Outcome(of: [bytes[...]])
    try expect(whole == Outcome(of: bytes.inPieces), "how the bytes are split makes no difference")
    try expect(whole?.lastEventID.utf8.contains { [0, 0x0A, 0x0D].contains($0) } != true, "an id is fit for a header")
    return whole != nil
}

private struct Outcome: Equatable {
    var events: [EventStreamParser.Event] = []
    let lastEventID: String
    let retry: Duration?

    /// Nil if an event is too large.
    init?(of pieces: [ArraySlice<UInt8>]) {
        var parser = EventStreamParser(limit: 256)
        for piece in pieces {
            guard let more = try? parser.receive(piece) else { return nil }
            events += more
        }
        (lastEventID, retry) = (parser.lastEventID, parser.retry)
    }
}
