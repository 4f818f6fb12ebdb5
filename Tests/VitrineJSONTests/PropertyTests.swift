import FoundationEssentials
import Testing
import VitrineJSON

struct PropertyTests {
    @Test(arguments: 1...4) func readsBackWhatItWrites(seed: UInt64) throws {
        var values = RandomJSON(state: seed)
        for _ in 0..<300 {
            let value = values.value()
            #expect(try JSON(parsing: value.bytes) == value)
            #expect(try JSON(parsing: value.prettyText).text == value.text)
        }
    }

    @Test(arguments: 1...4) func acceptsDamagedTextOnlyIfItIsStillJSON(seed: UInt64) throws {
        var values = RandomJSON(state: seed)
        var accepted = 0
        for _ in 0..<1500 {
            var bytes = values.value().bytes
            bytes[values.below(bytes.count)] = Array(#"{}[]",:\-.e01 "#.utf8)[values.below(14)]
            guard let value = try? JSON(parsing: bytes) else { continue }
            accepted += 1
            // Foundation refuses numbers that underflow, which JSON allows.
            guard let reference = try? JSONDecoder().decode(JSON.self, from: Data(bytes)) else {
                #expect(String(decoding: bytes, as: UTF8.self).contains("e-"))
                continue
            }
            #expect(value.array?.count == reference.array?.count)
            #expect(value.string == reference.string)
        }
        #expect((100..<1400).contains(accepted))
    }
}

private struct RandomJSON {
    var state: UInt64

    mutating func below(_ limit: Int) -> Int {
        state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
        return Int(state >> 33) % limit
    }

    mutating func text() -> String {
        (0..<below(6)).map { _ in ["a", "\"", "\\", "\n", "\u{0}", "é", "😀", "/", "\u{2028}"][below(9)] }.joined()
    }

    mutating func value(depth: Int = 0) -> JSON {
        switch below(depth < 4 ? 7 : 5) {
        case 0: .null
        case 1: .bool(below(2) == 0)
        case 2: .integer(Int(truncatingIfNeeded: state) >> below(64))
        case 3: Double(bitPattern: state).isFinite ? .number(Double(bitPattern: state)) : 0.5
        case 4: .string(text())
        case 5: .array((0..<below(5)).map { _ in value(depth: depth + 1) })
        default: .object(JSONObject((0..<below(5)).map { _ in (text(), value(depth: depth + 1)) }))
        }
    }
}
