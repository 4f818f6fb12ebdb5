/// Mends a feed's XML before libxml2 sees it, because libxml2's own recovery drops text.
///
/// Everything before the root goes, and with it any DOCTYPE, so no entity is ever declared or loaded.
struct FeedRepair {
    private static let roots: Set = ["rss", "feed", "rdf"]
    /// Articles, whose unescaped HTML is the commonest cause of broken XML. Only their start is kept, as text.
    private static let bodies: Set = ["description", "content:encoded", "content", "summary"]
    private static let excerptLength = 4096

    private var rest: ArraySlice<UInt8>
    private var output: [UInt8] = []

    /// Empty if there is no feed's root element.
    static func repaired(_ text: String) -> [UInt8] {
        var allowed = ""
        allowed.unicodeScalars += text.unicodeScalars.lazy.filter(\.isAllowedInXML)
        var repair = FeedRepair(rest: ArraySlice(allowed.utf8))
        repair.skipToRoot()
        while !repair.rest.isEmpty { repair.step() }
        return repair.output
    }

    /// The name of the tag that opens here.
    private var tagName: String {
        let name = rest.dropFirst().prefix(64).prefix { $0 > 0x20 && !"/<>".utf8.contains($0) }
        return String(decoding: name, as: UTF8.self)
    }

    private mutating func skipToRoot() {
        while let opening = rest.firstIndex(of: UInt8(ascii: "<")) {
            rest = rest[opening...]
            if let name = tagName.split(separator: ":").last, Self.roots.contains(name.lowercased()) { return }
            take(through: rest.starts(with: "<!--".utf8) ? "-->" : "<")
        }
        rest = []
    }

    private mutating func step() {
        let plain = rest.prefix { $0 != UInt8(ascii: "<") && $0 != UInt8(ascii: "&") }
        output += plain
        rest = rest[plain.endIndex...]
        if rest.first == UInt8(ascii: "&") {
            let character = HTMLText.takeReference(from: &rest)
            if character.isAllowedInXML { output += "&#\(character.value);".utf8 }
        } else if rest.starts(with: "<![CDATA[".utf8) {
            output += take(through: "]]>")
        } else if rest.starts(with: "<!--".utf8) {
            take(through: "-->")
        } else if Self.bodies.contains(tagName) {
            let start = takeBody(named: tagName).prefix(Self.excerptLength)
            let html = String(decoding: start, as: UTF8.self).replacing("&", with: "&#38;")
            output += "<excerpt>\(html.replacing("<", with: "&#60;").replacing(">", with: "&#62;"))</excerpt>".utf8
        } else if rest.popFirst() != nil {
            let opensTag = rest.first.map { Character(Unicode.Scalar($0)).isLetter || "/?_".utf8.contains($0) } == true
            output += (opensTag ? "<" : "&#60;").utf8
        }
    }

    private mutating func takeBody(named name: String) -> ArraySlice<UInt8> {
        guard take(through: ">").dropLast().last != UInt8(ascii: "/") else { return [] }
        let (start, closing) = (rest, "</\(name)")
        // A body that is never closed ends with its item.
        while !rest.isEmpty, !rest.starts(with: "</item>".utf8), !rest.starts(with: "</entry>".utf8) {
            if rest.starts(with: closing.utf8) {
                defer { take(through: ">") }
                return start[..<rest.startIndex]
            }
            if rest.starts(with: "<![CDATA[".utf8) { take(through: "]]>") } else { rest.removeFirst() }
            rest = rest.drop { $0 != UInt8(ascii: "<") }
        }
        return start[..<rest.startIndex]
    }

    /// Everything up to and including `end`, or to the end of the text.
    @discardableResult private mutating func take(through end: String) -> ArraySlice<UInt8> {
        let mark = Array(end.utf8)
        let start = rest.indices.first { rest[$0] == mark[0] && rest[$0...].starts(with: mark) }
        let taken = rest[..<(start.map { $0 + mark.count } ?? rest.endIndex)]
        rest = rest[taken.endIndex...]
        return taken
    }
}

extension Unicode.Scalar {
    fileprivate var isAllowedInXML: Bool {
        value >= 0x20 ? value != 0xFFFE && value != 0xFFFF : self == "\t" || self == "\n" || self == "\r"
    }
}
