import Glibc
import VitrineClient
import VitrineLoop

/// What a `redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]` URL says. Its description leaves the credentials out.
package struct RedisAddress: Equatable, Sendable, CustomStringConvertible {
    package static let usual = RedisAddress()

    private(set) var host = "127.0.0.1"
    private(set) var port = 6379
    private(set) var database = 0
    /// The arguments of `AUTH`, if it is needed.
    private(set) var credentials: [String] = []

    private init() {}

    package init?(_ text: String) {
        guard let url = WebURL(text, schemes: ["redis"]), url.query == nil, url.fragment == nil, url.port > 0,
            let database = url.path.count > 1 ? Int(url.path.dropFirst()) : 0, database >= 0
        else { return nil }
        (host, port, self.database) = (url.host.filter { !"[]".contains($0) }, url.port, database)
        credentials = [url.credentials?.username, url.credentials?.password].compactMap { $0 }.filter { !$0.isEmpty }
    }

    package var description: String { host.contains(":") ? "[\(host)]:\(port)" : "\(host):\(port)" }

    /// Judged without a look-up.
    package var isLoopback: Bool { knownAddress?.isLoopback ?? false }

    private var knownAddress: IPAddress? { IPAddress(host == "localhost" ? "127.0.0.1" : host) }

    /// One of the host's addresses, by chance, so that repeated attempts try them all. It may block.
    func lookUp() throws -> String {
        if let knownAddress { return knownAddress.description }
        var hints = addrinfo()
        hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
        hints.ai_flags = AI_ADDRCONFIG
        var list: UnsafeMutablePointer<addrinfo>?
        let status = getaddrinfo(host, nil, &hints, &list)
        guard status == 0, let list else { throw RedisError(String(cString: gai_strerror(status))) }
        defer { freeaddrinfo(list) }
        let chosen = (Array(sequence(first: list, next: \.pointee.ai_next)).randomElement() ?? list).pointee
        var text = [CChar](repeating: 0, count: Int(NI_MAXHOST))
        getnameinfo(chosen.ai_addr, chosen.ai_addrlen, &text, socklen_t(text.count), nil, 0, NI_NUMERICHOST)
        return String(decoding: text.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
    }
}
