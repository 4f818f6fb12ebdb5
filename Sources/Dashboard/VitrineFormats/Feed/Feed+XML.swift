import VitrineClient
import VitrineSupport

extension Feed {
    /// Reads RSS and Atom alike, since real feeds mix the elements of both.
    package init(xml root: XMLElement, url: String?) {
        let channel = root.children.first { $0.name == "channel" } ?? root
        let base = url ?? channel.link(base: nil)
        self.init(title: channel.title, items: root.items(base: base))
    }
}

extension XMLElement {
    /// When it was published, or failing that changed.
    private static let dateNames = ["pubdate", "published", "issued", "date", "created", "updated", "modified"]

    /// Looks at every depth: RSS 1.0 puts items beside the channel, and an unclosed tag puts them inside one another.
    fileprivate func items(base outer: String?) -> [Feed.Item] {
        let base = base(within: outer)
        let nested = children.flatMap { $0.items(base: base) }
        return isItem ? [Feed.Item(title: title, link: link(base: base), date: date, html: body)] + nested : nested
    }

    private var isItem: Bool { (name == "item" || name == "entry") && isCore }

    /// Whether this belongs to RSS or Atom, unlike `media:title` and `itunes:title`.
    private var isCore: Bool { prefix == nil || namespace?.lowercased().contains("atom") == true }

    fileprivate var title: String {
        let titles = children.filter { $0.name == "title" }
        guard let title = titles.first(where: \.isCore) ?? titles.first else { return "" }
        let type = title.attributes["type"]
        // Atom says whether a title is HTML. RSS leaves it to be guessed.
        let isAtom = title.namespace?.lowercased().contains("atom") == true
        let isHTML = type.map { $0 == "html" || $0 == "text/html" } ?? (!isAtom && HTMLText.isEvident(in: title.text))
        return HTMLText.oneLine(isHTML ? HTMLText.plain(title.text) : title.text)
    }

    fileprivate func link(base: String?) -> String? {
        let links = children.filter {
            $0.name == "link" && $0.isCore && ($0.attributes["rel"] ?? "alternate") == "alternate"
        }
        let isPage = { (link: XMLElement) in link.attributes["type"]?.contains("html") ?? true }
        let stated = (links.filter(isPage) + links).lazy
            .compactMap { WebLink.resolve($0.attributes["href"] ?? $0.text, against: $0.base(within: base)) }
        let ids =
            children.filter {
                ["guid", "id"].contains($0.name) && $0.attributes["ispermalink"]?.lowercased() != "false"
            }.map(\.text)
            + [attributes["about"]].compactMap { $0 }
            + children.filter { $0.name == "enclosure" }.compactMap { $0.attributes["url"] }
        return stated.first ?? ids.lazy.compactMap { WebLink.resolve($0, against: nil) }.first
    }

    /// The start of its article, as HTML. `FeedRepair` has left that as it was written: in CDATA, or escaped.
    private var body: String? {
        let written = children.lazy.filter { $0.name == "excerpt" }.map(\.text.stripped).first { !$0.isEmpty }
        return written.map {
            $0.hasPrefix("<![CDATA[")
                ? $0.replacing("<![CDATA[", with: "").replacing("]]>", with: "") : HTMLText.plain($0)
        }
    }

    private var date: Int? {
        Self.dateNames.lazy.flatMap { name in children.filter { $0.name == name } }
            .compactMap { DateText.milliseconds(parsing: HTMLText.oneLine($0.text)) }.first
    }

    private func base(within outer: String?) -> String? {
        attributes["base"].flatMap { WebLink.resolve($0, against: outer) } ?? outer
    }
}
