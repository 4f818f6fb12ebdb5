@testable import VitrineHTTP

func fuzzHTTP(_ bytes: [UInt8]) throws -> Bool {
    let whole = Outcome(of: [bytes[...]])
    try expect(whole == Outcome(of: bytes.inPieces), "how the bytes are split makes no difference")
    for case .request(let request, _) in whole.events {
        try expect(!request.path.contains(".."), "no path climbs")
        try expect(request.body.count <= bytes.count, "a body holds only what was sent")
    }
    return whole.refusal == nil
}

private struct Outcome: Equatable {
    var events: [RequestParser.Event] = []
    var refusal: Int?

    init(of pieces: [ArraySlice<UInt8>]) {
        var parser = RequestParser(peer: "127.0.0.1")
        do {
            for piece in pieces {
                parser.append(piece)
                while let event = try parser.next() { events.append(event) }
            }
        } catch {
            refusal = error.status
        }
    }
}
