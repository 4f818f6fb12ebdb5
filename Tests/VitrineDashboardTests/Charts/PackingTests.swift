import Testing
import VitrineHTTP
import VitrineJSON
import VitrineTesting

@testable import VitrineWidgets

/// Reads `columns` events as docs/protocol.md says to.
private struct Unpacker {
    private(set) var rows: [JSON] = []

    mutating func apply(_ packet: JSON) {
        var place = 0.0
        let x =
            packet["x"]?.array
            ?? Self.numbers([0, packet["x"] ?? nil]).map { (place += $0.double ?? 0, JSON.number(place)).1 }
        let columns = (packet["columns"]?.array ?? []).map { $0["plain"]?.array ?? Self.numbers($0) }
        rows =
            rows.dropFirst(packet["drop"]?.int ?? 0).prefix(packet["keep"]?.int ?? 0)
            + x.enumerated().map { row, place in .array([place] + columns.map { $0[row] }) }
    }

    private static func numbers(_ column: JSON) -> [JSON] {
        var (numbers, last, code, weight) = ([JSON](), 0, 0, 1)
        for byte in (column[1]?.string ?? "").utf8.map(Int.init) {
            (code, weight) = (code + (byte - (byte >= 94 ? 94 : 48)) * weight, weight * 32)
            guard byte < 94 else { continue }
            last += code % 2 == 1 ? (code - 1) / 2 : -code / 2
            numbers.append(code == 0 ? .null : .number(Double(last) / (Double("1e\(column[0]?.int ?? 0)") ?? 1)))
            (code, weight) = (0, 1)
        }
        return numbers
    }
}

struct PackingTests {
    private func unpacked(_ figures: [Double?], decimals: Int? = nil) throws -> [Double?] {
        var page = Unpacker()
        let rows = figures.enumerated().map { [.integer($0), JSON($1)] as JSON }
        page.apply(try #require(PackedRows(.array(rows), decimals: decimals).whole))
        return page.rows.map { $0[1]?.double }
    }

    @Test(
        arguments: [
            [0, -0.5, nil, 1.005, 1234567.89], [1e9, 1e9 + 1], [-1.7e308, 1.7e308], [1e-300, 3e-300],
            [.leastNonzeroMagnitude, 1],
            [9_007_199_254_740_992, 1], [1e-9, 1e12], [nil, nil],
        ] as [[Double?]])
    func whatIsShortOrExtremeArrivesAsItIs(figures: [Double?]) throws { #expect(try unpacked(figures) == figures) }

    @Test func digitsThatNobodySeesAreCutWithoutChangingARounding() throws {
        #expect(
            try unpacked([12.35049, 12.34999, -1.0 / 3, 99.99999, 1.0000001]) == [
                12.351, 12.349, -0.33333, 99.999, 1.0001,
            ])
        #expect(try unpacked([0.123456789, 900], decimals: 6).first == 0.123456789)
        #expect(try unpacked([50.000012, 50.000047]) == [50.000012, 50.000047])
    }

    @Test func followingChangesGivesWhatANewPageIsSent() throws {
        var (page, last, changes) = (Unpacker(), PackedRows?.none, 0)
        for turn in 0..<200 {
            let rows = (turn..<turn + 50).map { n -> JSON in
                let isLate = n == turn + 45 && turn % 3 == 0
                return [
                    .integer(1_700_000_000_000 + n * 5000), isLate ? nil : .number(Double(n * n) / 7),
                    .number(1 / Double(n + 1)),
                ]
            }
            let next = PackedRows(.array(rows), decimals: nil)
            let change = last.flatMap(next.change)
            changes += change == .none ? 0 : 1
            page.apply(try #require(change ?? next.whole))
            var fresh = Unpacker()
            fresh.apply(try #require(next.whole))
            #expect(page.rows == fresh.rows)
            last = next
        }
        #expect(changes > 190)
    }

    @Test func onlyAReaderThatAsksGetsTheShortForms() throws {
        let card = try Card(pushed: "type: chart")
        var events: [String: [String]] = [:]
        let streams = try ["0", "1"].map { compact in
            let stream = MemoryStream {
                events[compact, default: []].append("\($0.name ?? "") \($0.data["name"]?.string ?? "")")
            }
            try card.test.hub.open(Request(target: "/live?route=/&compact=\(compact)")).openStream?(stream)
            return stream
        }
        card.push(["value": 1])
        events = [:]
        card.push(["value": 2])
        #expect(events == ["0": ["output state", "append points"], "1": ["patch state", "columns points"]])
        withExtendedLifetime(streams) {}
    }

    @Test func aPatchHasOnlyWhatChanged() {
        let old = Patchable(["a": 1, "b": ["c": 2, "d": 3], "e": ["f": 1]])
        #expect(
            Patchable(["a": 1, "b": ["c": nil, "d": 3], "e": [:]]).change(from: old) == [
                [["b", "c"], nil], [["e"], [:]],
            ])
    }
}
