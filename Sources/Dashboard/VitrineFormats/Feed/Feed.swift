import VitrineClient
import VitrineJSON
import VitrineSupport

/// A news feed: RSS 0.9x, 1.0 or 2.0, Atom, or JSON Feed.
public struct Feed: Sendable, Equatable {
    package struct Item: Sendable, Equatable {
        /// Plain text, and empty if the item has none.
        package let title: String
        /// An absolute http or https address.
        package let link: String?
        /// Milliseconds since 1970.
        package let date: Int?
        /// How its text begins, if it has no title, as a microblog's posts do not.
        package let summary: String?

        package init(title: String, link: String?, date: Int?, html: @autoclosure () -> String?) {
            (self.title, self.link, self.date) = (title, link, date)
            let text = title.isEmpty ? HTMLText.oneLine(HTMLText.plain(html() ?? "")).unicodeScalars : "".unicodeScalars
            let start = text.prefix(200)
            summary = text.isEmpty ? nil : String(start) + (start.endIndex < text.endIndex ? "…" : "")
        }
    }

    package let title: String
    /// In the feed's order.
    package let items: [Item]

    /// `{"title", "items": [{"title", "link", "date"}]}`, with dates to the second.
    public var json: JSON {
        let items = items.map { item -> JSON in
            let date = item.date.map { DateText.iso($0 - ($0 % 1000 + 1000) % 1000) }
            var fields: JSONObject = ["title": .string(item.title), "link": JSON(item.link), "date": JSON(date)]
            fields["summary"] = item.summary.map(JSON.string)
            return .object(fields)
        }
        return ["title": .string(title), "items": .array(items)]
    }
}

extension Feed {
    /// Reads a feed, mending the flaws that feeds commonly have. Relative links start from `url`.
    public init(parsing bytes: [UInt8], contentType: String? = nil, url: String?) throws(FormatError) {
        let text = TextEncoding.decode(
            bytes, declared: Self.declaredEncoding(in: bytes) ?? ContentType(contentType).encoding)
        if text.first(where: { !$0.isWhitespace }) == "{" {
            try self.init(jsonFeed: try Document(Array(text.utf8)).value(FormatOptions(format: .json)), url: url)
        } else if !text.looksLikeHTML, let root = XMLElement(parsing: FeedRepair.repaired(text)) {
            self.init(xml: root, url: url)
        } else if text.looksLikeHTML {
            throw FormatError("this is a web page, not a feed; use the address of the site's RSS or Atom feed")
        } else {
            throw FormatError("this is not an RSS, Atom or JSON feed")
        }
    }

    private init(jsonFeed feed: JSON, url: String?) throws(FormatError) {
        guard let entries = feed["items"]?.array else {
            throw FormatError("this JSON is not a feed: it has no \"items\" list")
        }
        let base = url ?? feed["feed_url"]?.string
        let items = entries.filter { $0.object != nil }.map { entry in
            let links = [entry["url"], entry["external_url"]].compactMap {
                WebLink.resolve($0?.string ?? "", against: base)
            }
            let dates = [entry["date_published"], entry["date_modified"]].compactMap {
                DateText.milliseconds(parsing: $0?.string ?? "")
            }
            let text = (entry["summary"]?.string ?? entry["content_text"]?.string)?.replacing("<", with: "&lt;")
            return Item(
                title: Self.title(of: entry), link: links.first, date: dates.first,
                html: text ?? entry["content_html"]?.string)
        }
        self.init(title: Self.title(of: feed), items: items)
    }

    /// A JSON Feed's titles should be plain text, but WordPress leaves character references in them.
    private static func title(of object: JSON) -> String {
        HTMLText.oneLine(HTMLText.plain(object["title"]?.string?.replacing("<", with: "&lt;") ?? ""))
    }

    /// The XML declaration outranks the header, which is often just the server's default, unless it is a default too.
    private static func declaredEncoding(in bytes: [UInt8]) -> TextEncoding? {
        let start = String(decoding: bytes.prefix(1024), as: UTF8.self)
        guard let opening = start.firstRange(of: "<?xml") else { return nil }
        let words = start[opening.upperBound...].prefix { $0 != ">" }.split { $0.isWhitespace || "=\"'?".contains($0) }
        let encoding = words.drop { $0 != "encoding" }.dropFirst().first.flatMap { TextEncoding(label: String($0)) }
        return encoding == .utf8 ? nil : encoding
    }
}
