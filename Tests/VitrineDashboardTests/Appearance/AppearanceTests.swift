import Testing
import VitrineJSON
import VitrineTesting

@testable import VitrineBoards
@testable import VitrineDashboard
@testable import VitrineFormats

@Suite struct AppearanceTests {
    @Test func contrastIsWCAGs() {
        #expect(abs(Color(0x000000).contrast(with: 0xFFFFFF) - 21) < 0.001)
        #expect(abs(Color(0x767676).contrast(with: 0xFFFFFF) - 4.54) < 0.005)
    }

    @Test func everyAccentIsReadableInEveryTheme() throws {
        let steps = [0x00, 0x80, 0xFF]
        let accents = steps.flatMap { r in
            steps.flatMap { g in steps.map { Color(integerLiteral: r << 16 | g << 8 | $0) } }
        }
        for (name, theme) in Theme.all {
            for accent in accents {
                let sheet = try #require(theme.with(accent: accent).styleSheet)
                let lines = sheet.matches(
                    of: /--(\S+): .*#(\w{6}).*#(\w{6})/)
                for side in [0, 1] {
                    let colors = Dictionary(
                        uniqueKeysWithValues: lines.map {
                            (String($0.1), Color(integerLiteral: Int([$0.2, $0.3][side], radix: 16) ?? 0))
                        })
                    let least = ["text", "muted", "accent", "ok", "warning", "critical"].flatMap { text in
                        ["page", "surface", "sunken", "accent-tint", "warning-tint", "critical-tint"].map {
                            colors[text]?.contrast(with: colors[$0] ?? 0) ?? 0
                        }
                    }
                    #expect(least.allSatisfy { $0 >= 4.5 }, "\(name) with \(accent.hex)")
                }
            }
        }
    }

    @Test(arguments: [
        (0x7A3CE0, true), (0xE2007A, false), (0x0F8B8D, true), (0xD00000, false), (0xFFB000, false), (0x00A650, false),
        (0x777777, false),
    ])
    func figuresTakeTheAccentUnlessItLooksLikeAState(accent: Int, isTaken: Bool) {
        #expect(
            Theme.standard(nil).with(accent: Color(integerLiteral: accent)).styleSheet?.contains("--data:") == isTaken)
    }

    @Test(arguments: [(0x0F8B8D, 2), (0x5A48D6, 1), (0x9A4FE0, 3)])
    func noTwoSeriesLookLikeTheAccent(accent: Int, blueSeries: Int) throws {
        let sheet = try #require(Theme.standard(nil).with(accent: Color(integerLiteral: accent)).styleSheet)
        #expect(sheet.contains("--series-\(blueSeries): var(--blue);"))
    }

    @Test(arguments: [
        ("appearance: {accent: reddish}", "2:22:", "hexadecimal"),
        (##"appearance: {accent: "#12345"}"##, "2:22:", "hexadecimal"),
        ("appearance:\n  accent: #e2007a", "3:", "# starts a comment"), ("appearance: {theme: drak}", "2:21:", "dark"),
        ("appearance: {density: tight}", "2:23:", "compact"),
        ("appearance: {logo: \"https://example.com/a.png\"}", "2:20:", "other hosts"),
        ("locale: german", "2:9:", "such as de"), ("locale: xx", "2:9:", "no language"),
        ("locale: jp", "2:9:", "did you mean ja"),
        ("locale: en-UK", "2:9:", "is GB"), ("kiosk: {rotate: 45}", "2:17:", "90"),
        ("kiosk: {margin: 40%}", "2:17:", "15%"),
    ])
    func aBadValueIsAnErrorWithItsPlace(keys: String, place: String, cause: String) {
        let found = faults(in: "boards: [{id: a}]\n\(keys)")
        #expect(found.count == 1 && found[0].hasPrefix(place) && found[0].contains(cause), "\(found)")
    }

    @Test(arguments: [
        ("de", "de", 1), ("de_CH.UTF-8", "de-CH", 1), ("EN-us", "en-US", 0), ("en-GB", "en-GB", 1),
        ("zh-hans-cn", "zh-Hans-CN", 1), ("ja", "ja", 0), ("ar-EG", "ar-EG", 6),
    ])
    func aLocaleIsReadAsPeopleWriteIt(written: String, tag: String, firstWeekday: Int) throws {
        let locale = try WallLocale(written)
        #expect(locale.tag == tag && locale.firstWeekday == firstWeekday)
    }

    @Test func theWeekStartsWhereTheLocaleSaysAlsoAfterAReload() throws {
        let file = "timezone: UTC\nboards: [{id: a, range: {from: now/w}}]"
        let test = try TestWall(file, now: time("2027-03-03T12:00:00Z"))
        func start() -> Int? { test.wall.boards[0].explorer?.defaultRange?.bounds(at: test.clock.now()).lowerBound }
        #expect(start() == time("2027-03-01T00:00:00Z"))
        try test.configure("locale: en-US\n" + file)
        #expect(start() == time("2027-02-28T00:00:00Z"))
    }
}
