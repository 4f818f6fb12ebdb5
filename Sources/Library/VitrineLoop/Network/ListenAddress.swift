/// Where a server listens.
package struct ListenAddress: Equatable, Sendable, CustomStringConvertible {
    /// Text that is not an address, with what to write instead.
    package struct ParseError: Error, Equatable, CustomStringConvertible {
        package let description: String
    }

    package static let usual = ListenAddress(ip: IPAddress(bytes: [127, 0, 0, 1]), port: 8080)
    /// Any free port, reachable from this machine only.
    package static let anyLoopbackPort = ListenAddress(ip: IPAddress(bytes: [127, 0, 0, 1]), port: 0)

    package let ip: IPAddress
    /// Zero asks the system for a free port.
    package let port: Int

    package init(ip: IPAddress, port: Int) {
        self.ip = ip
        self.port = port
    }

    /// Reads `127.0.0.1:8080`, `[::1]:8080`, `localhost:8080`, or `:8080` for every IPv4 interface.
    package init(_ text: String) throws(ParseError) {
        func problem(_ advice: String) -> ParseError {
            ParseError(description: "Cannot listen on \(text.debugDescription): \(advice).")
        }
        guard let colon = text.lastIndex(of: ":"), !text.hasSuffix("]") else {
            throw problem("write HOST:PORT, such as 127.0.0.1:8080, or :8080 for every interface")
        }
        let digits = text[colon...].dropFirst()
        guard digits.allSatisfy(\.isNumber), let port = UInt16(digits) else {
            throw problem("the port must be a number from 0 to 65535")
        }
        guard let ip = Self.ip(named: text[..<colon]) else {
            throw problem("the host must be localhost or an IP address, such as 0.0.0.0 or [::1]")
        }
        self.init(ip: ip, port: Int(port))
    }

    /// The IP address as text, without brackets.
    package var host: String { ip.description }

    /// Whether only this machine can connect.
    package var isLoopback: Bool { ip.isLoopback }

    /// Where a browser on this machine finds it. Nobody can browse to "every address".
    package var url: String {
        guard ip.bytes.allSatisfy({ $0 == 0 }) else { return "http://\(self)/" }
        return "http://\(ip.isIPv6 ? "[::1]" : "127.0.0.1"):\(port)/"
    }

    /// `HOST:PORT`, as it stands in a URL.
    package var description: String { ip.isIPv6 ? "[\(host)]:\(port)" : "\(host):\(port)" }

    private static func ip(named host: Substring) -> IPAddress? {
        if host.isEmpty { return IPAddress("0.0.0.0") }
        if host.lowercased() == "localhost" { return IPAddress("127.0.0.1") }
        let isBracketed = host.hasPrefix("[") && host.hasSuffix("]")
        guard isBracketed == host.contains(":") else { return nil }
        return IPAddress(String(isBracketed ? host.dropFirst().dropLast() : host))
    }
}
