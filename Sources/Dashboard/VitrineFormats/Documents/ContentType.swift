import VitrineSupport

/// What a `Content-Type` header says about a body.
struct ContentType {
    /// In lower case, such as `text/csv`. Empty if there is no header.
    let mediaType: String
    let encoding: TextEncoding?

    init(_ header: String?) {
        let parts = (header ?? "").lowercased().split(separator: ";").map(\.stripped)
        mediaType = parts.first ?? ""
        encoding = parts.first { $0.hasPrefix("charset=") }
            .flatMap { TextEncoding(label: String($0.trimmingPrefix("charset=").filter { !"\"'".contains($0) })) }
    }
}
