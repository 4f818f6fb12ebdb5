import Testing
import VitrineSupport

@testable import VitrineClient

struct WebURLTests {
    @Test func aURLIsSplitAndItsCredentialsSetApart() throws {
        let url = try #require(WebURL(" HTTPS://me:p%40ss@wall.invalid/a b/../é?q=1 2\n"))
        #expect(url.text.uppercased() == "HTTPS://WALL.INVALID/%C3%A9?Q=1%202")
        #expect((url.scheme, url.host, url.port) == ("https", "wall.invalid", 443))
        #expect([url.credentials?.username, url.credentials?.password] == ["me", "p@ss"])
    }

    @Test(arguments: [
        "", "wall.invalid", "/path", "http://", "ftp://wall.invalid", "javascript:alert(1)", "http://a.invalid:99999",
        "http://a.invalid\0.b.invalid", "http://a b.invalid",
    ])
    func onlyWholeWebURLsAreRead(text: String) {
        #expect(WebURL(text) == nil)
    }

    @Test(arguments: [
        ("d", "http://a.invalid/b/d"), ("../d", "http://a.invalid/d"), ("/d?e", "http://a.invalid/d?e"),
        ("?r", "http://a.invalid/b/c?r"), ("#top", "http://a.invalid/b/c?q#top"), ("", "http://a.invalid/b/c?q"),
        ("//z.invalid/d", "http://z.invalid/d"), ("https://z.invalid", "https://z.invalid/"),
        ("mailto:me@a.invalid", nil), ("javascript:alert(1)", nil),
    ])
    func aReferenceIsResolvedWithoutCredentials(reference: String, expected: String?) throws {
        #expect(try #require(WebURL("http://me:secret@a.invalid/b/c?q#f")).resolving(reference)?.text == expected)
    }

    @Test(arguments: [
        "LOCALHOST", "wall.localhost", "127.0.0.1", "127.9.9.9:80", "127.1", "[::1]", "a.invalid@localhost",
    ])
    func loopbackIsRecognised(host: String) {
        #expect(WebURL("http://\(host)/")?.isLoopback == true)
    }

    @Test(arguments: [
        "localhost.invalid", "127.0.0.1.invalid", "localhost@a.invalid", "a.invalid#@localhost", "a.invalid/.localhost",
        "192.0.2.1", "0.0.0.0", "[2001:db8::1]",
    ])
    func lookalikesAreNotLoopback(host: String) {
        #expect(WebURL("http://\(host)/")?.isLoopback == false)
    }

    @Test(arguments: [
        ("BÜCHER.localhost:81", "http://xn--bcher-kva.localhost:81/%c3%a9"),
        ("straße.invalid", "http://xn--strae-oqa.invalid/%c3%a9"),
        ("１２７.0.0.1", "http://127.0.0.1/%c3%a9"), ("a.invalid／.localhost", nil), ("a.invalid＃.localhost", nil),
    ])
    func anInternationalNameGoesOnTheWireInASCIIOrNotAtAll(host: String, expected: String?) {
        #expect(WebURL("http://\(host)/é")?.inASCII?.text.lowercased() == expected)
    }

    @Test func aQueryValueCannotEscapeItsPlace() {
        #expect(PercentCoding.encode("C++ #&=/é\0a-._~") == "C%2B%2B%20%23%26%3D%2F%C3%A9%00a-._~")
    }
}
