import VitrineLoop

/// An IP address, or a block of them such as `10.0.0.0/8`.
struct AddressRange {
    static let none = AddressRange(bytes: [], bits: 0)

    private let bytes: [UInt8]
    private let bits: Int

    func contains(_ address: IPAddress) -> Bool {
        address.bytes.count == bytes.count
            && (0..<bits).allSatisfy { (address.bytes[$0 / 8] ^ bytes[$0 / 8]) & (0x80 >> ($0 % 8)) == 0 }
    }
}

extension AddressRange {
    init?(_ text: String) {
        let parts = text.split(separator: "/", maxSplits: 1, omittingEmptySubsequences: false)
        guard let address = parts.first.flatMap({ IPAddress(String($0)) }) else { return nil }
        let width = 8 * address.bytes.count
        guard let bits = parts.count == 2 ? Int(parts[1]) : width, (0...width).contains(bits) else { return nil }
        self.init(bytes: address.bytes, bits: bits)
    }
}

/// A host and perhaps a port, as in a `Host` header.
struct Authority {
    /// In lower case, and without an IPv6 address's brackets.
    let host: String
    let port: String?

    init(_ text: some StringProtocol) {
        var name = text.lowercased()[...]
        if let colon = name.lastIndex(of: ":"), !name.hasSuffix("]") {
            port = String(name[colon...].dropFirst())
            name = name[..<colon]
        } else {
            port = nil
        }
        host = String(name.hasPrefix("[") && name.hasSuffix("]") ? name.dropFirst().dropLast() : name)
    }

    /// Whether an `Origin` header names this host and port.
    func isNamed(byOrigin origin: String) -> Bool {
        [("http://", "80"), ("https://", "443")].contains { scheme, usualPort in
            let other = Authority(origin.dropFirst(scheme.count))
            return origin.hasPrefix(scheme) && other.host == host && other.port ?? usualPort == port ?? usualPort
        }
    }
}
