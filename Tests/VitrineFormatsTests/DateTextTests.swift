import FoundationEssentials
import Testing
import VitrineFormats
import VitrinePropertyTestSupport

struct DateTextTests {
    @Test(arguments: [
        "2025-03-04T14:05:00Z", "2025-03-04 15:05+01", "2025-03-04T19:35:00.000+05:30", "20250304T140500Z",
        "Tue, 04 Mar 2025 14:05:00 GMT", "Tue, 4 Mar 25 09:05 EST", "Tue, Mar 4 2025 02:05:00 PM", "2025/3/4 14:05:00",
        "March 4th, 2025 at 2:05 p.m.", "Tue Mar  4 14:05:00 UTC 2025", "Tuesday, 04-Mar-25 14:05:00 GMT",
        "Tue Mar 04 2025 06:05:00 GMT-0800 (Pacific Standard Time)", "Ter, 04 Mar 2025 11:05:00 -0300",
        "Di., 4. März 2025 15:05 Uhr MEZ", "4 de marzo de 2025 14:05", "04.03.2025 14:05", "4 марта 2025 17:05 MSK",
        "2025年3月4日 14:05",
    ])
    func readsTheSameMomentInEachForm(text: String) {
        #expect(DateText.milliseconds(parsing: text).map(DateText.iso) == "2025-03-04T14:05:00Z")
    }

    @Test(arguments: [
        ("mar, 14 ene 2025", "2025-01-14T00:00:00Z"), ("1/31/2025 12:00 AM", "2025-01-31T00:00:00Z"),
        ("31/1/2025", "2025-01-31T00:00:00Z"), ("1969-12-31T23:59:59.1239Z", "1969-12-31T23:59:59.123Z"),
        ("2024-02-29T24:00:00Z", "2024-03-01T00:00:00Z"),
    ])
    func readsEdgeCases(text: String, iso: String) {
        #expect(DateText.milliseconds(parsing: text).map(DateText.iso) == iso)
    }

    @Test(arguments: [
        "", "yesterday", "14:05", "01/02/2025", "2025-02-29", "2025-13-01", "2025-03-04T25:00Z", "4 Mar 2025 14:05 IST",
        "0001-01-01T00:00:00Z", "2025-03-04T14:05+99", "4 jui 2025", "1.2.3", "99999999999999999999:1", "March 2025",
    ])
    func givesNilRatherThanAGuess(text: String) {
        #expect(DateText.milliseconds(parsing: text) == nil)
    }

    @Test func writesExtremesWithinFourDigitYears() {
        #expect([Int.min, .max].map(DateText.iso) == ["0001-01-01T00:00:00Z", "9999-12-31T23:59:59.999Z"])
    }

    @Test(arguments: 1...4) func agreesWithFoundationBothWays(seed: UInt64) {
        var random = SeededGenerator(seed: seed)
        for _ in 0..<500 {
            let seconds = Int.random(in: -10_000_000_000...200_000_000_000, using: &random)
            let text = Date(timeIntervalSince1970: Double(seconds)).formatted(.iso8601)
            #expect(DateText.iso(seconds * 1000) == text)
            #expect(DateText.milliseconds(parsing: text) == seconds * 1000)
        }
    }

    @Test(arguments: 1...4) func readsJumbledTextAsADateItCanWriteOrNotAtAll(seed: UInt64) {
        var random = SeededGenerator(seed: seed)
        let pieces = [
            "2025-03-04 ", "20250304", "4 may ", "2025", "12", "0", ":", ":30", "-", "+", ".", "T", "Z", " pm", " ",
        ]
        let dates = (0..<3000).compactMap { _ in DateText.milliseconds(parsing: random.text(from: pieces, upTo: 7)) }
        #expect(dates.count > 20)
        #expect(dates.allSatisfy { DateText.milliseconds(parsing: DateText.iso($0)) == $0 })
    }
}
