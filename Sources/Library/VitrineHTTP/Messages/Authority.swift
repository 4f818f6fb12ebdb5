import VitrineLoop

/// A host and perhaps a port, as in a `Host` header.
package struct Authority {
    /// In lower case, and without an IPv6 address's brackets.
    package let host: String
    package let port: String?

    package init(_ text: String) {
        let (opening, closing) = (UInt8(ascii: "["), UInt8(ascii: "]"))
        // In bytes, because every request's is read, and characters are slow.
        var name = ArraySlice(text.utf8.map(\.lowercased))
        if let colon = name.lastIndex(of: UInt8(ascii: ":")), name.last != closing {
            port = String(decoding: name[colon...].dropFirst(), as: UTF8.self)
            name = name[..<colon]
        } else {
            port = nil
        }
        if name.first == opening && name.last == closing { name = name.dropFirst().dropLast() }
        host = String(decoding: name, as: UTF8.self)
    }

    /// Whether it is a name that no other site can point at this machine, or matches one of `patterns`.
    package func isLocal(orAmong patterns: [String]) -> Bool {
        IPAddress(host) != nil
            || (["localhost", "*.localhost"] + patterns).contains { pattern in
                pattern.hasPrefix("*") ? host.hasSuffix(pattern.dropFirst()) : host == pattern
            }
    }

    /// Whether an `Origin` header names this host and port.
    package func isNamed(byOrigin origin: String) -> Bool {
        [("http://", "80"), ("https://", "443")].contains { scheme, usualPort in
            let other = Authority(String(origin.dropFirst(scheme.count)))
            return origin.hasPrefix(scheme) && other.host == host && other.port ?? usualPort == port ?? usualPort
        }
    }
}
