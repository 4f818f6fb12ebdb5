import FoundationEssentials
import Testing
import VitrineJSON
import VitrinePropertyTestSupport

struct PropertyTests {
    @Test(arguments: 1...4) func readsBackWhatItWrites(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        for _ in 0..<300 {
            let value = random.json()
            #expect(try JSON(parsing: value.bytes) == value)
            #expect(try JSON(parsing: value.prettyText).text == value.text)
        }
    }

    @Test(arguments: 1...4) func acceptsDamagedTextOnlyIfItIsStillJSON(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        var accepted = 0
        for _ in 0..<1500 {
            var bytes = random.json().bytes
            bytes[random.number(below: bytes.count)] = random.pick(Array(#"{}[]",:\-.e01 "#.utf8))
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

extension SeededGenerator {
    fileprivate mutating func json(depth: Int = 0) -> JSON {
        let pieces = ["a", "\"", "\\", "\n", "\u{0}", "é", "😀", "/", "\u{2028}"]
        let (bits, members) = (next(), 0..<number(below: 5))
        return switch number(below: depth < 4 ? 7 : 5) {
        case 0: .null
        case 1: .bool(pick([true, false]))
        case 2: .integer(Int(truncatingIfNeeded: bits) >> number(below: 64))
        case 3: Double(bitPattern: bits).isFinite ? .number(Double(bitPattern: bits)) : 0.5
        case 4: .string(text(from: pieces, upTo: 5))
        case 5: .array(members.map { _ in json(depth: depth + 1) })
        default: .object(JSONObject(members.map { _ in (text(from: pieces, upTo: 5), json(depth: depth + 1)) }))
        }
    }
}
