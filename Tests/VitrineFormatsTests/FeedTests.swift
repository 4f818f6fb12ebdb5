import FoundationEssentials
import Testing
import VitrineFormats
import VitrineJSON

private let recordings = ProcessInfo.processInfo.environment["VITRINE_RECORDINGS"]

struct FeedTests {
    private func read(_ text: String) throws -> Feed {
        try Feed(parsing: Array(text.utf8), url: "https://me:secret@example.com/news/feed?key=secret")
    }

    private func items(_ xml: String) throws -> [Feed.Item] { try read("<rss><channel>\(xml)</channel></rss>").items }

    @Test(arguments: [
        """
        <rss version="2.0" xmlns:m="urn:m"><channel><image><title>Logo</title></image><title>News</title><item>
        <m:title>Other</m:title><title>A &amp; B</title><guid>https://example.com/news/a</guid>
        <pubDate>Tue, 04 Mar 2025 01:00:00 +0100</pubDate></item></channel></rss>
        """,
        """
        <rdf:RDF xmlns:rdf="urn:rdf" xmlns="http://purl.org/rss/1.0/"><channel><title>News</title></channel>
        <item><title>A & B</title><link> a </link><dc:date>2025-03-04</dc:date></item></rdf:RDF>
        """,
        """
        <a:feed xmlns:a="http://www.w3.org/2005/Atom" xml:base="/x/"><a:title>News</a:title><a:entry xml:base="../news/">
        <a:title type="xhtml"><div>A &amp; <b>B</b></div></a:title><a:link rel="edit" href="e"/><a:link href="a"/>
        <a:updated>2025-04-04T00:00:00Z</a:updated><a:published>2025-03-04T00:00:00.5Z</a:published></a:entry></a:feed>
        """,
        #"{"title": "News", "items": [{"title": "A &#038; B", "url": "a", "date_published": "2025-03-04T00:00:00Z"}]}"#,
    ])
    func readsEachFormatToOneShape(text: String) throws {
        let item: JSON = ["title": "A & B", "link": "https://example.com/news/a", "date": "2025-03-04T00:00:00Z"]
        #expect(try read(text).json == ["title": "News", "items": [item]])
    }

    @Test(arguments: [
        "<rss><channel><item><description><![CDATA[<p>Off to <b>Oslo</b></p>]]></description></item></channel></rss>",
        #"<feed><entry><title/><content type="html">Off to &lt;b>Oslo&lt;/b></content></entry></feed>"#,
        #"{"items": [{"content_html": "<p>Off to <b>Oslo</b></p>"}]}"#,
    ])
    func sumsUpAnItemWithoutATitle(text: String) throws {
        #expect(try read(text).json["items"]?[0]?["summary"] == "Off to Oslo")
    }

    @Test(arguments: [
        ("<![CDATA[<b>Big</b> &#x24;5]]>", "Big $5"), ("Vec&lt;T&gt; and &lt;div&gt;", "Vec<T> and <div>"),
        ("Caf&eacute;\u{B} &#146;s&#0; 1 < 2", "Café ’s 1 < 2"), ("\n  Two\n  lines ", "Two lines"),
        ("AT&amp;amp;T", "AT&T"),
    ])
    func makesTitlesPlainText(written: String, title: String) throws {
        #expect(try items("<item><title>\(written)</title></item>").map(\.title) == [title])
    }

    @Test(arguments: [
        ("/a%26b ä?x=1&copy=2", "https://example.com/a%26b%20%C3%A4?x=1&copy=2"),
        ("//example.org/a", "https://example.org/a"),
        ("#top", "https://example.com/news/feed#top"), ("javascript:alert(1)", nil), ("", nil),
    ])
    func makesLinksAbsoluteWithoutTheFeedsSecrets(written: String, link: String?) throws {
        #expect(try items("<item><link>\(written)</link></item>").map(\.link) == [link])
    }

    @Test func leavesAnUnreadableDateNull() throws {
        #expect(try items("<item><pubDate>soon</pubDate></item>").map(\.date) == [nil])
    }

    @Test func survivesStrayTextAndUnclosedTags() throws {
        let item =
            "<item><description><p>a<br></description><x><title>A &amp; B</title></x><title>C &amp; D</title><hr></item>"
        let feed = try read("<b>Warning</b>\n<?xml version='1.0'?><rss><channel>\(item)\(item)</channel></rss> cached")
        #expect(feed.items.map(\.title) == ["C & D", "C & D"])
    }

    @Test func neverExpandsEntities() throws {
        let prolog = #"<!DOCTYPE rss [<!ENTITY x SYSTEM "file:///nonexistent"><!ENTITY y "yy">]>"#
        #expect(try read(prolog + "<rss><channel><title>&x;&y;</title></channel></rss>").title == "&x;&y;")
    }

    @Test(arguments: [("<?xml version='1.0' encoding='windows-1251'?>", "Да"), ("", "Äà")])
    func readsLegacyEncodings(declaration: String, title: String) throws {
        let bytes = Array("\(declaration)<feed><title>".utf8) + [0xC4, 0xE0] + "</title></feed>".utf8
        #expect(try Feed(parsing: bytes, contentType: "text/xml; charset=iso-8859-1", url: nil).title == title)
    }

    @Test(arguments: ["", "<html><body>Sign in", "<svg/>", "{}"]) func refusesWhatIsNoFeed(text: String) {
        #expect(throws: FormatError.self) { try read(text) }
    }

    @Test(.enabled(if: recordings != nil)) func readsTheRecordedFeeds() throws {
        func contents(_ name: String) throws -> [UInt8] {
            Array(try Data(contentsOf: URL(filePath: "\(recordings ?? "")/feeds/\(name)")))
        }
        // Where the reference parser is known to misread a date.
        let dates: JSON = [
            "uol.xml": "2018-09-24T22:42:40Z", "kc0011.xml": "2020-01-10T14:33:00Z",
            "nbc-new-york.xml": "2023-12-16T14:02:33Z",
        ]
        for (name, expected) in try #require(JSON(parsing: contents("expected.json")).object) {
            let feed = try Feed(parsing: contents(name), url: "https://example.com/feed")
            let first = try #require(feed.json["items"]?[0])
            let link = try #require(expected["first"]?["link"]?.string)
            let title = try #require(expected["first"]?["title"]?.string).replacing("&#x0024;", with: "$").replacing(
                /<\/?sup>/, with: "")
            #expect(feed.title == expected["title"]?.string)
            #expect(feed.items.count == expected["entries"]?.int)
            #expect(first["title"]?.string == title)
            #expect(first["link"]?.string == (link.hasPrefix("/") ? "https://example.com" + link : link))
            #expect(first["date"] == dates[name] ?? expected["first"]?["date"])
        }
    }
}
