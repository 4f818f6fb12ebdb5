import Testing
import VitrineFormats
import VitrineJSON

struct MarkdownTests {
    @Test func threadsDoNotDisturbEachOther() async {
        let text = String(repeating: "a ~~b~~\n\n", count: 50)
        let expected = Markdown.tree(text)
        await withTaskGroup { group in
            for _ in 0..<4 { group.addTask { #expect((0..<200).allSatisfy { _ in Markdown.tree(text) == expected }) } }
        }
    }

    /// A short form of the tree: `tag=attribute(children)`.
    private func outline(_ node: JSON) -> String {
        if let nodes = node.array { return nodes.map(outline).joined() }
        guard let tag = node["tag"]?.string else { return node.string ?? "" }
        let attribute = (node["href"] ?? node["start"] ?? node["align"]).map { "=\($0.string ?? $0.text)" } ?? ""
        return "\(tag)\(attribute)(\(outline(node["children"] ?? [])))"
    }

    @Test(arguments: [
        ("## A\n*b* **c** ~~d~~ `e` ~5~", "h2(A)p(em(b) strong(c) del(d) code(e) ~5~)"),
        ("3. a\n4. b\n\n> c\n\n---\n```\n<i>\n```", "ol=3(li(a)li(b))blockquote(p(c))hr()pre(code(<i>\n))"),
        ("a|b\n-|-:\n1|2", "table(thead(tr(th(a)th=right(b)))tbody(tr(td(1)td=right(2))))"),
        ("see www.example.com", "p(see a=http://www.example.com(www.example.com))"),
        ("![cat](https://example.com/c.png)", "p(a=https://example.com/c.png(cat))"),
        ("[![cat](https://example.com/c.png)](https://example.com)", "p(a=https://example.com(cat))"),
        ("[a](javascript:alert(1)) [b](/c) [d](data:text/html,x)", "p(a b d)"),
        ("<script>x</script>\n\na <b>c</b>", "p(<script>x</script>\n)p(a <b>c</b>)"),
    ])
    func buildsASafeTree(text: String, expected: String) {
        #expect(outline(Markdown.tree(text)) == expected)
    }

    @Test func flattensDeepNestingWithoutLosingText() throws {
        let tree = Markdown.tree(String(repeating: ">", count: 5000) + " deep")
        #expect(try outline(JSON(parsing: tree.bytes)).contains("(deep)"))
    }

    @Test func showsVeryLongTextAsItIs() {
        let text = String(repeating: "*a* ", count: 10_000)
        #expect(outline(Markdown.tree(text)) == "pre(\(text))")
    }

    @Test func doesNotExpandAVastTable() {
        let text =
            ["a|", "-|"].map { String(repeating: $0, count: 2000) + "\n" }.joined()
            + String(repeating: "x\n", count: 2000)
        #expect(Markdown.tree(text)[0]?["tag"] == "p")
    }
}
