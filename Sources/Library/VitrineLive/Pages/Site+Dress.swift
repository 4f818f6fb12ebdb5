import VitrineSupport

extension Site {
    /// An element of the page's head.
    package struct Tag {
        let html: String

        package init(_ name: String, _ attributes: KeyValuePairs<String, String>) {
            html = "<\(name) \(Self.written(Array(attributes)))>" + (name == "script" ? "</script>" : "")
        }

        static func written(_ attributes: [(String, String)]) -> String {
            attributes.map { "\($0)=\"\($1.escapedForMarkup)\"" }.joined(separator: " ")
        }
    }

    /// What may differ from page to page without a new build.
    package struct Dress {
        package static var plain: Dress {
            Dress(
                attributes: [("lang", "en")], head: [Tag("link", ["rel": "icon", "href": "assets/runtime/icon.svg"])],
                sheets: [])
        }

        /// By the placeholders of `index.html`.
        let parts: [String: String]

        /// `attributes` are the root element's. `sheets` go in the body, and so after those that are loaded later.
        package init(attributes: [(String, String)], head: [Tag], sheets: [String]) {
            parts = [
                "root": Tag.written(attributes), "head": head.map(\.html).joined(separator: "\n"),
                "sheets": sheets.map { Tag("link", ["rel": "stylesheet", "href": $0]).html }.joined(separator: "\n"),
            ]
        }
    }
}
