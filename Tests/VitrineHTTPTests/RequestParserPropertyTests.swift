import Testing
import VitrinePropertyTestSupport

@testable import VitrineHTTP

/// Random conversations.
extension SeededGenerator {
    fileprivate mutating func bytes(upTo count: Int) -> [UInt8] {
        (0..<number(0...count)).map { _ in UInt8(number(0...255)) }
    }

    fileprivate mutating func pieces(of bytes: [UInt8]) -> [ArraySlice<UInt8>] {
        let longest = pick([1, 7, 200]) * (1 + bytes.count / 2000)
        var rest = bytes[...]
        var pieces: [ArraySlice<UInt8>] = []
        while !rest.isEmpty {
            pieces.append(rest.prefix(number(1...longest)))
            rest = rest.dropFirst(pieces[pieces.count - 1].count)
        }
        return pieces
    }

    fileprivate mutating func request(body: [UInt8]) -> [UInt8] {
        var wire = Array("POST /p%C3%A9/\(next())?a=\(number(0...99))+b HTTP/1.1\r\nHost: a\r\n".utf8)
        if number(0...3) == 0 { wire += "Expect: 100-continue\r\n".utf8 }
        guard number(0...1) == 0 else { return wire + "Content-Length: \(body.count)\r\n\r\n".utf8 + body }
        wire += "Transfer-Encoding: chunked\r\n\r\n".utf8
        for chunk in pieces(of: body) {
            wire += "\(String(chunk.count, radix: 16))\r\n".utf8
            wire += chunk + "\r\n".utf8
        }
        return wire + "0;last\r\nTrailer: 1\r\n\r\n".utf8
    }

    fileprivate mutating func mutate(_ wire: inout [UInt8]) {
        let splinters = ["\r", "\n", "\r\n", " ", ":", "%", "/..", "99999999999999999999", "Content-Length: 3\r\n"]
        let start = number(0...wire.count)
        let replacement =
            switch number(0...40) {
            case 0: [UInt8](repeating: 97, count: number(32_600...32_800))
            case 1...20: bytes(upTo: 3)
            default: Array(pick(splinters).utf8)
            }
        wire.replaceSubrange(start..<min(start + number(0...3), wire.count), with: replacement)
    }
}

struct RequestParserPropertyTests {
    @Test func validRequestsKeepTheirBodiesHoweverTheyAreSplit() {
        for seed in 0..<UInt64(200) {
            var random = SeededGenerator(seed: seed)
            let bodies = (0..<3).map { _ in random.bytes(upTo: 60) }
            let wire = bodies.flatMap { random.request(body: $0) }
            let parsed = Parsed(pieces: random.pieces(of: wire))
            #expect(parsed.requests.map(\.body) == bodies, "seed \(seed)")
            #expect(parsed == Parsed(pieces: [wire[...]]), "seed \(seed)")
        }
    }

    @Test func damagedRequestsMeetTheSameEndHoweverTheyAreSplit() {
        var statuses: Set<Int?> = []
        for seed in 0..<UInt64(1500) {
            var random = SeededGenerator(seed: seed)
            var wire = (0..<2).flatMap { _ in random.request(body: random.bytes(upTo: 12)) }
            for _ in 0..<random.number(1...3) { random.mutate(&wire) }
            let whole = Parsed(pieces: [wire[...]])
            #expect(Parsed(pieces: random.pieces(of: wire)) == whole, "seed \(seed)")
            statuses.insert(whole.error?.status)
        }
        #expect(statuses.isSuperset(of: [nil, 400, 413, 431, 501, 505]))
    }
}
