import VitrineSupport

extension TextEncoding {
    /// The standard wants the declaration in the first kilobyte, but browsers also obey a later one.
    private static let markupLimit = 16 << 10

    /// The encoding that a page names: in its `Content-Type`, which outranks a `<meta>` tag or an XML declaration.
    package init?(declaredBy page: [UInt8], contentType: String?) {
        guard let named = ContentType(contentType).encoding ?? Self.named(inMarkup: page) else { return nil }
        self = named
    }

    private static func named(inMarkup page: [UInt8]) -> TextEncoding? {
        var rest = String(decoding: page.prefix(markupLimit), as: UTF8.self).lowercased()[...]
        while let opening = rest.firstIndex(of: "<") {
            rest = rest[opening...]
            guard let closing = rest.firstRange(of: rest.hasPrefix("<!--") ? "-->" : ">") else { return nil }
            if let encoding = named(inTag: rest[..<closing.lowerBound]) { return encoding }
            rest = rest[closing.upperBound...]
        }
        return nil
    }

    private static func named(inTag tag: Substring) -> TextEncoding? {
        let words = tag.split { $0.isWhitespace || "=\"';/?".contains($0) }
        guard let attribute = tag.hasPrefix("<?xml") ? "encoding" : words.first == "<meta" ? "charset" : nil else {
            return nil
        }
        return words.drop { $0 != attribute }.dropFirst().first.flatMap { TextEncoding(label: String($0)) }
    }
}
