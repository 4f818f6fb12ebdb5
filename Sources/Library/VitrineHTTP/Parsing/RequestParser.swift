import VitrineSupport

/// Turns a connection's bytes into requests, strictly, and in the same way however the bytes were split.
///
/// After an error the rest of the input has no meaning, and the connection must end.
struct RequestParser {
    enum Event: Equatable {
        /// The client waits for "100 Continue" before it sends the body.
        case expectsContinue
        case request(Request, keepsAlive: Bool)
    }

    private enum Part {
        case requestLine
        case fields
        case body(remaining: Int)
        case chunkSize
        case chunk(remaining: Int)
        case chunkEnd
        case trailers
    }

    private static let headLimit = 32 << 10
    private static let bodyLimit = 1 << 20
    private static let chunkLineLimit = 256

    private static let headTooLarge = HTTPError(
        431, "The request line and headers exceed \(headLimit.bytesInWords). Shorten the address, or clear cookies.")
    private static let bodyTooLarge = HTTPError(413, "The body exceeds \(bodyLimit.bytesInWords). Send less at once.")
    private static let malformedChunk = HTTPError(400, "A chunk of the body is malformed.")

    private let peer: String
    private var input = InputBuffer()
    private var part = Part.requestLine
    private var head: RequestHead?
    private var headAllowance = headLimit
    private var event: Event?

    init(peer: String) {
        self.peer = peer
    }

    var hasUnparsedInput: Bool { input.first != nil }

    /// How many bytes are kept of requests that have yet to be handed over.
    var heldCount: Int { input.count + (Self.headLimit - headAllowance) + (head?.request.body.count ?? 0) }

    /// Whether nothing of the next request has arrived. Blank lines are not part of one.
    var isBetweenRequests: Bool { head == nil && !hasUnparsedInput }

    var isReadingBody: Bool {
        switch part {
        case .requestLine, .fields: false
        default: true
        }
    }

    mutating func append(_ bytes: ArraySlice<UInt8>) {
        input.append(bytes)
    }

    mutating func dropEverything() {
        self = RequestParser(peer: peer)
    }

    /// The next event, or nil until more bytes arrive.
    mutating func next() throws(HTTPError) -> Event? {
        while event == nil, hasUnparsedInput, try advance() {}
        defer { event = nil }
        return event
    }

    /// Reads one line or one run of content. False if that has yet to arrive.
    private mutating func advance() throws(HTTPError) -> Bool {
        switch part {
        case .requestLine:
            // A TLS greeting may never bring a line break, so it is refused on its first byte.
            if let first = input.first, !first.isTokenText, first != .carriageReturn { throw RequestHead.notHTTP }
            guard let line = try takeHeadLine() else { return false }
            if line.isEmpty { break }
            head = try RequestHead(requestLine: line, peer: peer)
            part = .fields
        case .fields:
            guard let line = try takeHeadLine() else { return false }
            line.isEmpty ? try beginBody() : try addField(line)
        case .body(let remaining):
            let left = takeContent(remaining)
            if left == 0 { finishRequest() } else { part = .body(remaining: left) }
        case .chunkSize:
            guard let line = try takeChunkLine(limit: Self.chunkLineLimit) else { return false }
            try beginChunk(line)
        case .chunk(let remaining):
            let left = takeContent(remaining)
            part = left == 0 ? .chunkEnd : .chunk(remaining: left)
        case .chunkEnd:
            guard try takeChunkLine(limit: 2) != nil else { return false }
            part = .chunkSize
        case .trailers:
            guard let line = try takeHeadLine() else { return false }
            if line.isEmpty { finishRequest() } else { _ = try RequestHead.field(from: line) }
        }
        return true
    }

    private mutating func takeHeadLine() throws(HTTPError) -> ArraySlice<UInt8>? {
        try input.takeLine(allowance: &headAllowance, else: Self.headTooLarge)
    }

    private mutating func takeChunkLine(limit: Int) throws(HTTPError) -> ArraySlice<UInt8>? {
        var allowance = limit
        return try input.takeLine(allowance: &allowance, else: Self.malformedChunk)
    }

    /// Moves up to `count` bytes to the body, and returns how many are still to come.
    private mutating func takeContent(_ count: Int) -> Int {
        let content = input.take(upTo: count)
        head?.request.body += content
        return count - content.count
    }

    private mutating func addField(_ line: ArraySlice<UInt8>) throws(HTTPError) {
        let (name, value) = try RequestHead.field(from: line)
        head?.request.headers.add(name, value)
    }

    private mutating func beginBody() throws(HTTPError) {
        guard let head else { return }
        try head.checkHost()
        let expectsContinue = try head.expectsContinue()
        switch try head.framing() {
        case .length(0): return finishRequest()
        case .length(let count):
            guard count <= Self.bodyLimit else { throw Self.bodyTooLarge }
            part = .body(remaining: count)
        case .chunked: part = .chunkSize
        }
        if expectsContinue { event = .expectsContinue }
    }

    private mutating func beginChunk(_ line: ArraySlice<UInt8>) throws(HTTPError) {
        let digits = line.cut(at: .semicolon).before
        guard !digits.isEmpty, digits.allSatisfy({ $0.hexValue != nil }), line.allSatisfy(\.isFieldText) else {
            throw Self.malformedChunk
        }
        let room = Self.bodyLimit - (head?.request.body.count ?? 0)
        guard let size = Int(digits.text, radix: 16), size <= room else { throw Self.bodyTooLarge }
        part = size == 0 ? .trailers : .chunk(remaining: size)
    }

    private mutating func finishRequest() {
        event = head.map { .request($0.request, keepsAlive: $0.keepsAlive) }
        head = nil
        part = .requestLine
        headAllowance = Self.headLimit
    }
}
