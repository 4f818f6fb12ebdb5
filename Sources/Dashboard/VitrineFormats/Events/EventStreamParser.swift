/// Reads a Server-Sent Events stream in whatever pieces it arrives. Each connection needs a new one.
public struct EventStreamParser: Sendable {
    /// One event of a stream.
    public struct Event: Sendable, Equatable {
        /// `message` if it has none.
        public let name: String
        /// Its lines, joined.
        public let data: String

        package init(name: String = "message", data: String) {
            self.name = name
            self.data = data
        }
    }

    /// What to send as `Last-Event-ID` on reconnecting, unless it is empty.
    public private(set) var lastEventID: String
    /// How long the server asks clients to wait before they reconnect, up to a day.
    public private(set) var retry: Duration?

    private let limit: Int
    private var line: [UInt8] = []
    private var isFirstLine = true
    private var followsCarriageReturn = false
    private var name = ""
    private var data: [UInt8] = []
    /// An id counts only once its event is complete.
    private var pendingID: String

    /// `limit` is the most bytes that one event may take.
    public init(lastEventID: String = "", limit: Int = 16 << 20) {
        self.lastEventID = lastEventID
        pendingID = lastEventID
        self.limit = limit
    }

    /// The events that these bytes complete. After an error, the connection should be closed.
    public mutating func receive(_ bytes: some Sequence<UInt8>) throws(FormatError) -> [Event] {
        var events: [Event] = []
        for byte in bytes {
            defer { followsCarriageReturn = byte == 0x0D }
            if byte == 0x0A, followsCarriageReturn { continue }
            if byte == 0x0A || byte == 0x0D {
                if let event = finishLine() { events.append(event) }
            } else {
                guard line.count + data.count < limit else {
                    throw FormatError("an event is larger than \(limit) bytes")
                }
                line.append(byte)
            }
        }
        return events
    }

    private mutating func finishLine() -> Event? {
        let content = isFirstLine ? line.trimmingPrefix([0xEF, 0xBB, 0xBF]) : line[...]
        (line, isFirstLine) = ([], false)
        guard !content.isEmpty else { return dispatch() }

        let field = content.prefix { $0 != UInt8(ascii: ":") }
        let value = content[field.endIndex...].dropFirst().trimmingPrefix([0x20])
        var text: String { String(decoding: value, as: UTF8.self) }
        switch String(decoding: field, as: UTF8.self) {
        case "data": data += value + [0x0A]
        case "event": name = text
        case "id" where !value.contains(0): pendingID = text
        case "retry" where !value.isEmpty && value.allSatisfy(\.isDigit):
            retry = min(.milliseconds(Int(text) ?? .max), .seconds(86_400))
        default: break
        }
        return nil
    }

    private mutating func dispatch() -> Event? {
        defer { (name, data) = ("", []) }
        lastEventID = pendingID
        guard !data.isEmpty else { return nil }
        return Event(name: name.isEmpty ? "message" : name, data: String(decoding: data.dropLast(), as: UTF8.self))
    }
}
