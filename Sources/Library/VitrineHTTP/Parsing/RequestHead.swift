/// A request as it is being read, and what its line and fields say about the connection.
struct RequestHead: Equatable {
    enum Framing {
        case length(Int)
        case chunked
    }

    var request: Request
    private let isHTTP10: Bool

    static let notHTTP = HTTPError(400, "Expected a line such as \"GET / HTTP/1.1\". This port does not speak TLS.")

    init(requestLine line: ArraySlice<UInt8>, peer: String) throws(HTTPError) {
        let parts = line.split(separator: .space, omittingEmptySubsequences: false)
        guard parts.count == 3, parts[0].isToken, case let version = parts[2].text,
            version.utf8.starts(with: "HTTP/".utf8)
        else { throw Self.notHTTP }
        guard version == "HTTP/1.1" || version == "HTTP/1.0" else {
            throw HTTPError(505, "Only HTTP/1.1 and HTTP/1.0 are supported.")
        }
        isHTTP10 = version == "HTTP/1.0"
        request = try Request(method: parts[0].text, target: try Self.localTarget(parts[1]), peer: peer)
        request.understandsChunks = !isHTTP10
    }

    var keepsAlive: Bool {
        let options = request.headers.list("Connection")
        return !options.contains("close") && (!isHTTP10 || options.contains("keep-alive"))
    }

    static func field(from line: ArraySlice<UInt8>) throws(HTTPError) -> (name: String, value: String) {
        let (name, value) = line.cut(at: UInt8(ascii: ":"))
        guard name.isToken, let value, value.allSatisfy(\.isFieldText) else {
            throw HTTPError(400, "A header is malformed. Write each on one line, as \"Name: value\".")
        }
        return (name.text, value.trimmed.text)
    }

    func checkHost() throws(HTTPError) {
        let count = request.headers.values(of: "Host").count
        guard count == 1 || (count == 0 && isHTTP10) else { throw HTTPError(400, "Send exactly one Host header.") }
    }

    /// How the body ends. Whatever a proxy in front might read differently is refused.
    func framing() throws(HTTPError) -> Framing {
        let length = request.headers["Content-Length"]
        if let coding = request.headers["Transfer-Encoding"] {
            guard length == nil else { throw HTTPError(400, "Send Content-Length or Transfer-Encoding, not both.") }
            guard !isHTTP10 else { throw HTTPError(400, "HTTP/1.0 has no Transfer-Encoding. Send Content-Length.") }
            guard coding.equalsIgnoringCase("chunked") else {
                throw HTTPError(501, "The only Transfer-Encoding supported is \"chunked\".")
            }
            return .chunked
        }
        guard let length else { return .length(0) }
        guard !length.isEmpty, length.utf8.allSatisfy(\.isDigit) else {
            throw HTTPError(400, "Content-Length must be one whole number.")
        }
        return .length(Int(length) ?? .max)
    }

    func expectsContinue() throws(HTTPError) -> Bool {
        guard !isHTTP10, let expectation = request.headers["Expect"] else { return false }
        guard expectation.equalsIgnoringCase("100-continue") else {
            throw HTTPError(417, "The only expectation supported is \"100-continue\".")
        }
        return true
    }

    /// Drops the scheme and host of a whole URL, which a client sends when it takes us for a proxy.
    private static func localTarget(_ target: ArraySlice<UInt8>) throws(HTTPError) -> String {
        let lowercased = target.lazy.map(\.lowercased)
        guard target.first != .slash,
            let scheme = ["http://", "https://"].first(where: { lowercased.starts(with: $0.utf8) })
        else {
            return try Target.text(target)
        }
        let rest = target.dropFirst(scheme.utf8.count).drop { $0 != .slash && $0 != UInt8(ascii: "?") }
        return try Target.text(rest.first == .slash ? rest : [.slash] + rest)
    }
}
