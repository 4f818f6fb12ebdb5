/// The page numbers in a `Link` header. Its addresses are never fetched, so none can lead the token elsewhere.
package struct PageLinks: Equatable, Sendable {
    package private(set) var next: Int?
    package private(set) var last: Int?

    init(_ header: String?) {
        for link in (header ?? "").split(separator: "<") {
            let parts = link.split(separator: ">", maxSplits: 1)
            guard let address = parts.first, let attributes = parts.dropFirst().first else { continue }
            let page = address.split { "?&".contains($0) }.last { $0.hasPrefix("page=") }
                .flatMap { Int($0.dropFirst("page=".count)) }
            let words = attributes.split { !$0.isLetter }
            if words.contains("next") { next = page }
            if words.contains("last") { last = page }
        }
    }
}
