import Testing
import VitrineLoop
import VitrineSupport

struct ServicesTests {
    @Test func logEscapesWhatCouldForgeALineOrSteerATerminal() {
        var lines: [String] = []
        let log = Log { lines.append($0) }
        log.info("Grüße \"a\"\r\nb")
        log.warning("\u{1B}[2J\u{9B}\u{202E}")
        #expect(lines == [#"Grüße "a"\r\nb"#, #"warning: \u{1B}[2J\u{009B}\u{202E}"#])
    }

    @Test func tokensAreHexadecimalAndDiffer() {
        let tokens = (0..<100).map { _ in randomToken() }
        #expect(Set(tokens).count == 100)
        #expect(Set(tokens.map(\.count)) == [32])
        #expect(Set(tokens.joined()) == Set("0123456789abcdef"))
        #expect(randomToken(bytes: 3).count == 6)
    }

    @Test(arguments: ["", "secre", "secret!", "Secret", "secreT"])
    func aSecretEqualsOnlyItself(other: String) {
        #expect(constantTimeEquals(other, other))
        #expect(!constantTimeEquals("secret", other))
    }

    @Test func limitsAreWordedInTheirLargestWholeUnit() {
        #expect([Duration.seconds(10), .milliseconds(1500)].map(\.inWords) == ["10 s", "1500 ms"])
        #expect([16 << 20, 32 << 10, 1000].map(\.bytesInWords) == ["16 MiB", "32 KiB", "1000 bytes"])
    }
}
