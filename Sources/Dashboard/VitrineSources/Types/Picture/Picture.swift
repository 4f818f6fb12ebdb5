import FoundationEssentials
import VitrineJSON
import VitrineSupport

/// A picture as a source's value, in which form it reaches other nodes as any value does.
package struct Picture: Sendable {
    static let fileEndings = ["jpg", "jpeg", "png", "gif", "webp", "avif"]
    /// SVG is left out, since it can hold scripts.
    private static let signatures: [(type: String, offset: Int, bytes: [UInt8])] = [
        ("image/jpeg", 0, [0xFF, 0xD8, 0xFF]), ("image/png", 0, [0x89] + "PNG\r\n".utf8),
        ("image/gif", 0, Array("GIF8".utf8)),
        ("image/webp", 8, Array("WEBPVP8".utf8)), ("image/avif", 4, Array("ftypavi".utf8)),
    ]

    /// Differs from that of any other picture.
    package let version: String
    private let base64: String

    /// What a server or a file's name says of the bytes counts for nothing.
    init(_ bytes: [UInt8], called name: String) throws(SourceError) {
        guard Self.type(of: bytes) != nil else {
            let isPage = String(decoding: bytes.prefix(1000), as: UTF8.self).looksLikeHTML
            throw SourceError(
                "\(name) is \(isPage ? "a web page, and " : "")not a JPEG, PNG, GIF, WebP or AVIF picture."
                    + (isPage ? " Check the address and the credentials." : ""))
        }
        (version, base64) = (String(stableHash(of: bytes), radix: 36), Data(bytes).base64EncodedString())
    }

    package init?(_ json: JSON) {
        guard let version = json["version"]?.string, let base64 = json["picture"]?.string else { return nil }
        (self.version, self.base64) = (version, base64)
    }

    var json: JSON { ["version": .string(version), "picture": .string(base64)] }

    /// Nil unless it still is a picture, after whatever `jq` or another node has made of it.
    package func decoded() -> (type: String, bytes: [UInt8])? {
        let bytes = Data(base64Encoded: base64).map(Array.init) ?? []
        return Self.type(of: bytes).map { ($0, bytes) }
    }

    package static func type(of bytes: [UInt8]) -> String? {
        signatures.first { bytes.dropFirst($0.offset).starts(with: $0.bytes) }?.type
    }
}
