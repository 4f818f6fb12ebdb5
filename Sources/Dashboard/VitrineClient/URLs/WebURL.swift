import CVitrineCurl
import VitrineLoop
import VitrineSupport

/// An absolute URL, read by the same parser that will fetch it. It is http or https, unless others are asked for.
public struct WebURL: Hashable, Sendable {
    /// A user and a password.
    public struct Credentials: Hashable, Sendable {
        /// The user's name.
        public let username: String
        /// Empty if there is none.
        public let password: String

        /// Makes a pair.
        public init(username: String, password: String) { (self.username, self.password) = (username, password) }
    }

    /// `http` and `https`.
    public static let webSchemes = ["http", "https"]
    private static let usualPorts = [
        "http": 80, "https": 443, "redis": 6379, "smtp": 587, "smtps": 465, "mqtt": 1883, "mqtts": 8883,
        "postgres": 5432, "postgresql": 5432, "mysql": 3306, "mariadb": 3306, "webcal": 443, "webcals": 443,
        "tcp": 2375,
    ]

    /// The whole URL, normalised, without user or password.
    package let text: String
    /// Such as `https`.
    public let scheme: String
    /// In lower case. An IPv6 address has its brackets.
    public let host: String
    /// The one that is written, or else the scheme's usual one.
    public let port: Int
    /// Still percent-encoded.
    public let path: String
    /// Still percent-encoded, and without its question mark.
    public let query: String?
    package let fragment: String?
    /// Those that are written before the host.
    public let credentials: Credentials?

    /// Nil unless the text is an address with a host and one of these schemes.
    public init?(_ text: String, schemes: [String] = WebURL.webSchemes) {
        self.init(applying: [text], schemes: schemes)
    }

    /// Reads each reference relative to the one before.
    private init?(applying references: [String], schemes: [String] = WebURL.webSchemes) {
        guard let handle = curl_url() else { return nil }
        defer { curl_url_cleanup(handle) }
        func part(_ part: CURLUPart, _ flags: Int32 = 0) -> String? {
            var value: UnsafeMutablePointer<CChar>?
            curl_url_get(handle, part, &value, UInt32(flags))
            defer { curl_free(value) }
            return value.map { String(cString: $0) }
        }
        for reference in references {
            guard let tidy = Self.tidied(reference),
                curl_url_set(handle, CURLUPART_URL, tidy, UInt32(CURLU_NON_SUPPORT_SCHEME)) == CURLUE_OK
            else {
                return nil
            }
        }
        let (username, password) = (part(CURLUPART_USER, CURLU_URLDECODE), part(CURLUPART_PASSWORD, CURLU_URLDECODE))
        for secret in [CURLUPART_USER, CURLUPART_PASSWORD] { curl_url_set(handle, secret, nil, 0) }
        guard let scheme = part(CURLUPART_SCHEME), schemes.contains(scheme),
            let host = part(CURLUPART_HOST),
            let port = part(CURLUPART_PORT).flatMap({ Int($0) }) ?? Self.usualPorts[scheme],
            let text = part(CURLUPART_URL)
        else { return nil }
        self.text = text
        self.scheme = scheme
        self.host = host.lowercased()
        self.port = port
        (path, query, fragment) = (part(CURLUPART_PATH) ?? "/", part(CURLUPART_QUERY), part(CURLUPART_FRAGMENT))
        credentials = (username ?? password).map { _ in .init(username: username ?? "", password: password ?? "") }
    }

    /// Where a link on this page leads, or nil if that is not an http or https URL. Credentials are not passed on.
    package func resolving(_ reference: String) -> WebURL? {
        guard let reference = Self.tidied(reference) else { return nil }
        let base = String(decoding: text.utf8.prefix { $0 != UInt8(ascii: "#") }, as: UTF8.self)
        // Some versions of libcurl drop the last path segment for these two.
        if reference.isEmpty || reference.hasPrefix("#") { return WebURL(base + reference) }
        return WebURL(applying: [base, reference])
    }

    /// The same address as it goes on the wire, with an international name in Punycode. Nil if it has no such form.
    package var inASCII: WebURL? {
        guard !host.utf8.allSatisfy(Unicode.ASCII.isASCII) else { return self }
        var name: UnsafeMutablePointer<CChar>?
        let converted = editing { handle in
            curl_url_get_ascii_host(handle, &name) == CURLUE_OK
                && curl_url_set(handle, CURLUPART_HOST, name, 0) == CURLUE_OK
        }
        curl_free(name)
        return converted
    }

    /// The same address on the same port of another host.
    func replacingHost(with name: String) -> WebURL? {
        editing { curl_url_set($0, CURLUPART_HOST, name, 0) == CURLUE_OK }?.inASCII
    }

    /// The result is parsed afresh, so that what is judged is what libcurl will read.
    private func editing(_ edit: (OpaquePointer) -> Bool) -> WebURL? {
        guard let handle = curl_url() else { return nil }
        var edited: UnsafeMutablePointer<CChar>?
        defer {
            curl_free(edited)
            curl_url_cleanup(handle)
        }
        guard curl_url_set(handle, CURLUPART_URL, text, 0) == CURLUE_OK, edit(handle) else { return nil }
        curl_url_get(handle, CURLUPART_URL, &edited, 0)
        return edited.flatMap { WebURL(String(cString: $0)) }
    }

    package func hasSameOrigin(as other: WebURL) -> Bool {
        (scheme, host, port) == (other.scheme, other.host, other.port)
    }

    /// Whether the host is this machine, judged without a look-up. libcurl itself answers for names under `localhost`.
    package var isLoopback: Bool {
        hostToResolve == "localhost" || IPAddress(hostToResolve)?.isLoopback == true
    }

    /// The host as the system's resolver takes it, which would ask a name server for one under `localhost`.
    package var hostToResolve: String {
        host.hasPrefix("[") ? String(host.dropFirst().dropLast()) : host.hasSuffix(".localhost") ? "localhost" : host
    }

    /// The host, with the port unless it is the scheme's usual one.
    public var authority: String { port == Self.usualPorts[scheme] ? host : "\(host):\(port)" }

    /// The address without its query and fragment.
    package var page: String { String(text.prefix { $0 != "?" && $0 != "#" }) }

    /// Trims and encodes as a browser does with what people type. Nil if a control character is left inside.
    private static func tidied(_ reference: String) -> String? {
        var bytes = Array(reference.utf8).drop { $0 <= 0x20 }
        while let last = bytes.last, last <= 0x20 { bytes.removeLast() }
        guard !bytes.contains(where: { $0 < 0x20 }) else { return nil }
        return PercentCoding.encode(bytes) { $0 > 0x20 && $0 < 0x7F }
    }
}
