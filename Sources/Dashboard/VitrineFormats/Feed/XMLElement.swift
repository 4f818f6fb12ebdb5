import CVitrineXML

/// An element as libxml2 read it, copied into Swift values. Names are in lower case and have no prefix.
package struct XMLElement {
    private enum Content {
        case text(String)
        case element(XMLElement)
    }

    /// Safe only once, and before libxml2 is used from several threads.
    private static let libraryInitialized: Void = xmlInitParser()

    package let name: String
    package let prefix: String?
    let namespace: String?
    package private(set) var attributes: [String: String] = [:]
    private var contents: [Content] = []

    package var children: [XMLElement] {
        contents.compactMap { if case .element(let element) = $0 { element } else { nil } }
    }

    /// All the text inside, at any depth.
    package var text: String {
        contents.map { content in
            switch content {
            case .text(let text): text
            case .element(let element): element.text
            }
        }
        .joined()
    }

    /// The root of UTF-8 XML, recovering from errors. Nothing is fetched, and libxml2 stops at 256 levels.
    init?(parsing bytes: [UInt8]) {
        Self.libraryInitialized
        let options = [XML_PARSE_RECOVER, XML_PARSE_NONET, XML_PARSE_NOERROR, XML_PARSE_NOWARNING, XML_PARSE_NOCDATA]
        let flags = options.reduce(0) { $0 | Int32($1.rawValue) }
        guard let length = Int32(exactly: bytes.count), length > 0,
            let document = xmlReadMemory(bytes.map { CChar(truncatingIfNeeded: $0) }, length, nil, "UTF-8", flags)
        else { return nil }
        defer { xmlFreeDoc(document) }
        guard let root = xmlDocGetRootElement(document) else { return nil }
        self.init(root.pointee)
    }

    private init(_ node: xmlNode) {
        // A prefix that was never declared stays part of the name.
        let parts = (Self.string(node.name) ?? "").lowercased().split(separator: ":").map(String.init)
        name = parts.last ?? ""
        prefix = Self.string(node.ns?.pointee.prefix) ?? parts.dropLast().first
        namespace = Self.string(node.ns?.pointee.href)

        var attribute = node.properties
        while let current = attribute?.pointee {
            attributes[Self.string(current.name)?.lowercased() ?? ""] = Self.string(current.children?.pointee.content)
            attribute = current.next
        }
        var child = node.children
        while let current = child?.pointee {
            if current.type == XML_ELEMENT_NODE { contents.append(.element(XMLElement(current))) }
            if current.type == XML_TEXT_NODE { contents.append(.text(Self.string(current.content) ?? "")) }
            child = current.next
        }
    }

    private static func string(_ pointer: UnsafePointer<xmlChar>?) -> String? { pointer.map { String(cString: $0) } }
}
