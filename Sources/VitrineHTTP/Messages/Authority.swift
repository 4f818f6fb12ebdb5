import VitrineLoop

/// A host and perhaps a port, as in a `Host` header.
package struct Authority {
    /// In lower case, and without an IPv6 address's brackets.
    package let host: String
    package let port: String?

    package init(_ text: some StringProtocol) {
        var name = text.lowercased()[...]
        if let colon = name.lastIndex(of: ":"), !name.hasSuffix("]") {
            port = String(name[colon...].dropFirst())
            name = name[..<colon]
        } else {
            port = nil
        }
        host = String(name.hasPrefix("[") && name.hasSuffix("]") ? name.dropFirst().dropLast() : name)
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
            let other = Authority(origin.dropFirst(scheme.count))
            return origin.hasPrefix(scheme) && other.host == host && other.port ?? usualPort == port ?? usualPort
        }
    }
}
