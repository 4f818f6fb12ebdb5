import FoundationEssentials
import VitrineConfig

/// Makes links from outside fit for a page.
package enum WebLink {
    /// The absolute http or https address that `link` stands for, or nil if there is none.
    ///
    /// The credentials and query of `base`, which may be secret, never pass into the result.
    package static func resolve(_ link: String, against base: String?) -> String? {
        let link = link.stripped
        guard !link.isEmpty else { return nil }
        var origin = base.flatMap { URLComponents(string: escaped($0)) }
        origin?.user = nil
        origin?.password = nil
        origin?.query = nil
        guard let url = URL(string: escaped(link), relativeTo: origin?.url)?.absoluteURL,
            ["http", "https"].contains(url.scheme?.lowercased()), url.host()?.isEmpty == false
        else { return nil }
        return url.absoluteString
    }

    /// Escapes only what a URL cannot hold. Left to itself, `URL` would then escape the existing escapes again.
    private static func escaped(_ link: String) -> String {
        let bytes = link.utf8.filter { $0 != 0x09 && $0 != 0x0A && $0 != 0x0D }
        let hostEnd =
            link.prefix(8).contains("//")
            ? bytes.indices.filter { bytes[$0] == UInt8(ascii: "/") }.dropFirst(2).first ?? bytes.count : 0
        let rest = bytes[hostEnd...].indices.map { index in
            let byte = bytes[index]
            let startsEscape =
                bytes[index...].dropFirst().prefix(2).count { Character(Unicode.Scalar($0)).isHexDigit } == 2
            let isAllowed =
                byte == UInt8(ascii: "%")
                ? startsEscape : byte > 0x20 && byte < 0x7F && !#""<>[\]^`{|}"#.utf8.contains(byte)
            return isAllowed
                ? String(Unicode.Scalar(byte))
                : "%" + (byte < 0x10 ? "0" : "") + String(byte, radix: 16, uppercase: true)
        }
        return String(decoding: bytes[..<hostEnd], as: UTF8.self) + rest.joined()
    }
}
