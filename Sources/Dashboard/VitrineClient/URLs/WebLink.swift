import VitrineSupport

/// Makes links from outside fit for a page.
package enum WebLink {
    /// The absolute http or https address that `link` stands for, or nil if there is none.
    ///
    /// The credentials and query of `base`, which may be secret, never pass into the result.
    package static func resolve(_ link: String, against base: String?) -> String? {
        let link = String(link.stripped.unicodeScalars.filter { !"\t\n\r".unicodeScalars.contains($0) })
        guard !link.isEmpty else { return nil }
        let origin = base.flatMap { WebURL($0) }.flatMap { WebURL($0.page) }
        guard let url = WebURL(link) ?? origin?.resolving(link) else { return nil }
        // The parser leaves these as they are, and gives an address that ends with its host a slash.
        let start = url.text.prefix(url.scheme.count + "://".count + url.host.count)
        let rest = url.text.dropFirst(start.count)
        let addsSlash = rest == "/" && link.lowercased() == start.lowercased()
        return start + PercentCoding.encode((addsSlash ? "" : rest).utf8) { !#""<>[\]^`{|}"#.utf8.contains($0) }
    }
}
