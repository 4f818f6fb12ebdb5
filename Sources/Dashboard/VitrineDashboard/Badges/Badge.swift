import VitrineFormats
import VitrineHTTP
import VitrineSupport

/// A label and a word or a figure, as a small picture for a README or a wiki.
struct Badge {
    /// Each has a contrast of at least 4.5 with white.
    private static let colors: [Level: String] = [.ok: "#15793f", .warning: "#975a00", .critical: "#c62736"]

    let label: String
    let text: String
    let level: Level

    var response: Response {
        Response.text(svg, contentType: "image/svg+xml; charset=utf-8").with(header: "Cache-Control", "no-store")
            .with(header: "Content-Security-Policy", "default-src 'none'")
    }

    private var svg: String {
        let (label, text) = (Self.tidy(label), Self.tidy(text))
        let (left, right) = (Self.width(of: label), Self.width(of: text))
        func part(_ words: String, at x: Int, width: Int, color: String) -> String {
            """
            <rect x="\(x)" width="\(width)" height="20" fill="\(color)"/>\
            <text x="\(x + 7)" y="14" fill="#fff" textLength="\(width - 14)">\(words.escapedForMarkup)</text>
            """
        }
        return """
            <svg xmlns="http://www.w3.org/2000/svg" width="\(left + right)" height="20" role="img" \
            font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">\
            <title>\(label.escapedForMarkup): \(text.escapedForMarkup)</title>\
            <clipPath id="corners"><rect width="\(left + right)" height="20" rx="4"/></clipPath>\
            <g clip-path="url(#corners)">\(part(label, at: 0, width: left, color: "#3f4555"))\
            \(part(text, at: left, width: right, color: Self.colors[level] ?? "#5a6274"))</g></svg>
            """
    }

    /// XML has no way to write control characters, or the last two code points of the first plane.
    private static func tidy(_ text: String) -> String {
        text.cut(to: 80).onOneLine.escaping("\u{FFFE}\u{FFFF}") { _ in " " }
    }

    /// An estimate, to which `textLength` then fits the text in whatever font the reader has.
    private static func width(of text: String) -> Int {
        text.reduce(14) { sum, letter in
            let isWide = letter.unicodeScalars.contains { $0.value >= 0x1100 } || "mwMW%".contains(letter)
            return sum + (isWide ? 11 : "iljtfrI .,:;!|'()-".contains(letter) ? 4 : letter.isUppercase ? 8 : 7)
        }
    }
}
