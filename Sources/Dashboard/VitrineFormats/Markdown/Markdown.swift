import CVitrineMarkdown
import Synchronization
import VitrineClient
import VitrineJSON

/// Turns Markdown into a tree that a page builds with `createElement`, so that no text is ever read as HTML.
///
/// A node is a string or `{"tag", "children"}`; an `a` adds `href`, an `ol` `start`, and a `th` or `td` may add `align`.
package enum Markdown {
    private typealias Node = OpaquePointer

    private static let depthLimit = 24
    /// Some patterns take cmark quadratic time, so longer text is shown as it is.
    private static let sizeLimit = 32 << 10
    /// cmark fills up short rows, so a little text can stand for a vast table.
    private static let cellLimit = 50_000
    private static let extensionsRegistered: Void = cmark_gfm_core_extensions_ensure_registered()

    /// While cmark parses with extensions, it changes a table that all threads share.
    private static let oneAtATime = Mutex(())

    private static let plainTags = [
        "block_quote": "blockquote", "item": "li", "emph": "em", "strong": "strong", "strikethrough": "del",
        "thematic_break": "hr", "linebreak": "br",
    ]

    /// An array of nodes. Raw HTML stays text, only http and https links are kept, and images become links.
    package static func tree(_ text: String) -> JSON { oneAtATime.withLock { _ in parse(text) } }

    private static func parse(_ text: String) -> JSON {
        let verbatim = JSON.array([element("pre", [.string(text)])])
        guard text.utf8.count <= sizeLimit, let parser = cmark_parser_new(CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE) else {
            return verbatim
        }
        defer { cmark_parser_free(parser) }
        extensionsRegistered
        for name in ["strikethrough", "autolink"] + (allowsTables(text) ? ["table"] : []) {
            if let syntax = cmark_find_syntax_extension(name) { cmark_parser_attach_syntax_extension(parser, syntax) }
        }
        cmark_parser_feed(parser, text, text.utf8.count)
        guard let document = cmark_parser_finish(parser) else { return verbatim }
        defer { cmark_node_free(document) }
        return .array(content(of: document, depth: 0))
    }

    private static func allowsTables(_ text: String) -> Bool {
        let lines = text.utf8.split { $0 == 0x0A || $0 == 0x0D }
        return lines.allSatisfy { $0.count { $0 == UInt8(ascii: "|") } * lines.count <= cellLimit }
    }

    private static func content(of parent: Node, depth: Int) -> [JSON] {
        guard depth < depthLimit else { return [.string(plainText(of: parent))] }
        var content: [JSON] = []
        for node in children(of: parent).flatMap({ convert($0, depth: depth + 1) }) where node != "" {
            if let text = node.string, let previous = content.last?.string {
                content[content.count - 1] = .string(previous + text)
            } else {
                content.append(node)
            }
        }
        return content
    }

    private static func convert(_ node: Node, depth: Int) -> [JSON] {
        var inner: [JSON] { content(of: node, depth: depth) }
        let literal = JSON.string(string(cmark_node_get_literal(node)))
        switch string(cmark_node_get_type_string(node)) {
        case "text", "html_inline": return [literal]
        case "softbreak": return ["\n"]
        case "html_block": return [element("p", [literal])]
        case "code": return [element("code", [literal])]
        case "code_block": return [element("pre", [element("code", [literal])])]
        case "heading": return [element("h\(cmark_node_get_heading_level(node))", inner)]
        case "paragraph":
            let isInTightList = cmark_node_get_list_tight(cmark_node_parent(cmark_node_parent(node))) != 0
            return isInTightList ? inner : [element("p", inner)]
        case "list":
            guard cmark_node_get_list_type(node) == CMARK_ORDERED_LIST else { return [element("ul", inner)] }
            return [element("ol", inner, ["start": .integer(Int(cmark_node_get_list_start(node)))])]
        case "link", "image": return link(node, label: inner)
        case "table": return [table(node, depth: depth)]
        case let type: return plainTags[type].map { [element($0, inner)] } ?? inner
        }
    }

    private static func link(_ node: Node, label: [JSON]) -> [JSON] {
        let isInLink = sequence(first: node) { cmark_node_parent($0) }.dropFirst()
            .contains { cmark_node_get_type($0) == CMARK_NODE_LINK }
        guard !isInLink, let href = WebLink.resolve(string(cmark_node_get_url(node)), against: nil) else {
            return label
        }
        return [element("a", label.isEmpty ? [.string(href)] : label, ["href": .string(href)])]
    }

    private static func table(_ node: Node, depth: Int) -> JSON {
        let names: [UInt8: JSON] = [UInt8(ascii: "l"): "left", UInt8(ascii: "c"): "center", UInt8(ascii: "r"): "right"]
        let alignments = UnsafeBufferPointer(
            start: cmark_gfm_extensions_get_table_alignments(node),
            count: Int(cmark_gfm_extensions_get_table_columns(node)))
        let rows = children(of: node).enumerated().map { index, row in
            let cells = zip(children(of: row), alignments).map { cell, alignment in
                element(
                    index == 0 ? "th" : "td", content(of: cell, depth: depth + 3),
                    names[alignment].map { ["align": $0] } ?? [:])
            }
            return element("tr", cells)
        }
        return element("table", [element("thead", Array(rows.prefix(1))), element("tbody", Array(rows.dropFirst()))])
    }

    /// The text below a node, gathered without recursion.
    private static func plainText(of root: Node) -> String {
        var text = ""
        var pending = [root]
        while let node = pending.popLast() {
            text += cmark_node_get_type(node) == CMARK_NODE_SOFTBREAK ? "\n" : string(cmark_node_get_literal(node))
            pending += children(of: node).reversed()
        }
        return text
    }

    private static func element(_ tag: String, _ children: [JSON], _ attributes: JSONObject = [:]) -> JSON {
        .object(
            JSONObject(
                [("tag", .string(tag))] + zip(attributes.keys, attributes.values) + [("children", .array(children))]))
    }

    private static func children(of node: Node) -> [Node] {
        cmark_node_first_child(node).map { first in Array(sequence(first: first) { cmark_node_next($0) }) } ?? []
    }

    private static func string(_ pointer: UnsafePointer<CChar>?) -> String { pointer.map { String(cString: $0) } ?? "" }
}
