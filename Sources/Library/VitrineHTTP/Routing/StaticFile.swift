import VitrineSupport

/// A file held in memory. Browsers keep it, and ask each time whether it has changed.
package struct StaticFile: Sendable {
    package let bytes: [UInt8]
    /// A hash of the content.
    package let tag: String
    private let gzipped: [UInt8]?
    package let contentType: String

    /// The end of its name gives its type.
    package init(path: String, bytes: [UInt8], gzipped: [UInt8]? = nil) {
        let suffix = path.split(separator: ".").dropFirst().last?.lowercased()
        let type = suffix.flatMap { Self.contentTypes[$0] } ?? "application/octet-stream"
        self.init(bytes: bytes, contentType: type, gzipped: gzipped)
    }

    package init(bytes: [UInt8], contentType: String, gzipped: [UInt8]? = nil) {
        (self.bytes, self.contentType, self.gzipped) = (bytes, contentType, gzipped)
        tag = String(stableHash(of: bytes), radix: 16)
    }

    package func response(to request: Request) -> Response {
        let compressed = Self.acceptsGzip(request) ? gzipped : nil
        let entityTag = compressed == nil ? "\"\(tag)\"" : "\"\(tag)-gzip\""
        var headers: Headers = ["ETag": entityTag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"]
        // A proxy that compresses for us marks the tag as weak.
        if request.headers.list("If-None-Match").contains(where: [entityTag, "w/" + entityTag, "*"].contains) {
            return Response(status: 304, headers: headers)
        }
        headers["Content-Type"] = contentType
        if compressed != nil { headers["Content-Encoding"] = "gzip" }
        return Response(headers: headers, body: compressed ?? bytes)
    }

    private static func acceptsGzip(_ request: Request) -> Bool {
        let offers = request.headers.list("Accept-Encoding").map { $0.utf8.cut(at: .semicolon) }
        let offer = ["gzip", "*"].lazy.compactMap { name in offers.first { $0.before.trimmed.text == name } }.first
        guard let offer else { return false }
        let weight = offer.after?.cut(at: UInt8(ascii: "=")).after?.trimmed.text
        return weight.flatMap(Double.init) != 0
    }

    private static let contentTypes = [
        "html": "text/html; charset=utf-8", "css": "text/css; charset=utf-8", "txt": "text/plain; charset=utf-8",
        "js": "text/javascript; charset=utf-8", "mjs": "text/javascript; charset=utf-8",
        "json": "application/json", "webmanifest": "application/manifest+json",
        "svg": "image/svg+xml", "png": "image/png", "jpg": "image/jpeg", "jpeg": "image/jpeg", "gif": "image/gif",
        "webp": "image/webp", "ico": "image/x-icon", "woff2": "font/woff2",
    ]
}
