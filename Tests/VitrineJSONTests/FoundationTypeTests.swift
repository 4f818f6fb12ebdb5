import FoundationEssentials
import Testing
import VitrineJSON

struct FoundationTypeTests {
    private struct Offer: Codable, Equatable {
        var link: URL?
        var prices: [Decimal] = []
        var ends: [String: Date] = [:]
    }

    @Test func urlsAreTextAndDecimalsNumbers() throws {
        let prices = ["0.1", "19.99", "-12", "9007199254740993"].compactMap { Decimal(string: $0) }
        let offer = Offer(
            link: URL(string: "b?q=1", relativeTo: URL(string: "https://example.com/a/"))?.absoluteURL, prices: prices)
        let json = try JSON(encoding: offer)
        #expect(
            "\(json)" == #"{"link":"https://example.com/a/b?q=1","prices":[0.1,19.99,-12,9007199254740993],"ends":{}}"#)
        #expect(try json.decode(Offer.self) == offer)
    }

    @Test func theObjectThatCodableMakesOfAURLIsStillRead() throws {
        #expect(try JSON(parsing: #"{"relative": "https://example.com"}"#).decode(URL.self).host() == "example.com")
    }

    @Test(arguments: [
        (#"{"link": 7}"#, "link: expected a URL, as text, found a number"),
        (#"{"prices": ["7"]}"#, "prices.0: expected a number that a decimal can hold, found text"),
        (#"{"prices": [1e300]}"#, "prices.0: expected a number that a decimal can hold, found a number"),
    ])
    func wrongValueIsNamed(text: String, message: String) throws {
        let error = #expect(throws: JSONDecodingError.self) { try JSON(parsing: text).decode(Offer.self) }
        #expect(error?.description == message)
    }

    @Test func datesAreMillisecondsOnlyOnRequest() throws {
        let offer = Offer(ends: ["sale": Date(timeIntervalSince1970: 1_700_000_000.25)])
        #expect(try JSON(encoding: offer)["ends"]?["sale"] == 721_692_800.25)
        let json = try JSON(encoding: offer, dates: .millisecondsSince1970)
        #expect(json["ends"]?["sale"] == 1_700_000_000_250)
        #expect(try json.decode(Offer.self, dates: .millisecondsSince1970) == offer)
    }
}
