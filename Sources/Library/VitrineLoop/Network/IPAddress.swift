import CVitrineLibuv
import Glibc

/// A numeric IPv4 or IPv6 address.
package struct IPAddress: Equatable, Sendable, CustomStringConvertible {
    private static let mappedPrefix: [UInt8] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF]

    /// Four or sixteen bytes, in network order.
    package let bytes: [UInt8]

    /// Reads `127.0.0.1` or `::1`.
    package init?(_ text: String) {
        let isIPv6 = text.utf8.contains(UInt8(ascii: ":"))
        var bytes = [UInt8](repeating: 0, count: isIPv6 ? 16 : 4)
        guard !text.utf8.contains(0), inet_pton(isIPv6 ? AF_INET6 : AF_INET, text, &bytes) == 1 else { return nil }
        self.init(bytes: bytes)
    }

    /// The first that the system finds for a name. It blocks.
    package init?(lookingUp name: String) {
        var (hints, found) = (addrinfo(), UnsafeMutablePointer<addrinfo>?.none)
        hints.ai_flags = AI_ADDRCONFIG
        guard getaddrinfo(name, nil, &hints, &found) == 0, let first = found?.pointee else { return nil }
        defer { freeaddrinfo(found) }
        var storage = sockaddr_storage()
        memcpy(&storage, first.ai_addr, Int(first.ai_addrlen))
        self = storage.address.ip
    }

    /// An IPv4 address in IPv6 clothing, as a dual-stack listener reports it, becomes plain IPv4.
    package init(bytes: [UInt8]) {
        self.bytes = bytes.starts(with: Self.mappedPrefix) ? Array(bytes.suffix(4)) : bytes
    }

    package var isIPv6: Bool { bytes.count == 16 }

    package var isLoopback: Bool {
        isIPv6 ? bytes.last == 1 && bytes.dropLast().allSatisfy { $0 == 0 } : bytes.first == 127
    }

    package var description: String {
        var text = [UInt8](repeating: 0, count: Int(INET6_ADDRSTRLEN))
        uv_inet_ntop(isIPv6 ? AF_INET6 : AF_INET, bytes, &text, text.count)
        return String(decoding: text.prefix { $0 != 0 }, as: UTF8.self)
    }
}

extension sockaddr_storage {
    init(_ address: ListenAddress) {
        self.init()
        _ = withUnsafeMutableBytes(of: &self) { storage in
            if address.ip.isIPv6 {
                uv_ip6_addr(address.host, Int32(address.port), storage.bindMemory(to: sockaddr_in6.self).baseAddress)
            } else {
                uv_ip4_addr(address.host, Int32(address.port), storage.bindMemory(to: sockaddr_in.self).baseAddress)
            }
        }
    }

    var address: ListenAddress {
        withUnsafeBytes(of: self) { storage in
            guard ss_family == AF_INET6 else {
                let socket = storage.load(as: sockaddr_in.self)
                return ListenAddress(ip: Self.ip(socket.sin_addr), port: Int(socket.sin_port.bigEndian))
            }
            let socket = storage.load(as: sockaddr_in6.self)
            return ListenAddress(ip: Self.ip(socket.sin6_addr), port: Int(socket.sin6_port.bigEndian))
        }
    }

    /// Calls a socket function that takes an address and its size.
    mutating func pass(to call: (UnsafeMutablePointer<sockaddr>, inout socklen_t) -> Int32) -> Int32 {
        var size = socklen_t(MemoryLayout<Self>.size)
        return withUnsafeMutablePointer(to: &self) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) { call($0, &size) }
        }
    }

    private static func ip(_ raw: some Any) -> IPAddress {
        withUnsafeBytes(of: raw) { IPAddress(bytes: Array($0)) }
    }
}
