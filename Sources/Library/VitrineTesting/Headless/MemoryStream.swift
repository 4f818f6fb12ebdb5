import VitrineHTTP
import VitrineJSON

/// An event stream without a socket.
package final class MemoryStream: EventStream {
    package struct Event: Equatable {
        package let name: String?
        package let id: String?
        package let data: JSON
    }

    package weak var delegate: (any EventStreamDelegate)?
    package private(set) var isOpen = true
    package var isWritable: Bool { isOpen && !isStalled }

    /// Plays a reader whose socket is full.
    package var isStalled = false {
        didSet { if isWritable { delegate?.streamBecameWritable() } }
    }

    private let receive: (Event) -> Void

    package init(receive: @escaping (Event) -> Void) { self.receive = receive }

    /// The server writes whole frames, each field on one line, so this need not be a full parser.
    package func write(_ bytes: [UInt8]) {
        var fields: [Substring: String] = [:]
        for line in bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false) where isOpen {
            let parts = String(decoding: line, as: UTF8.self).split(separator: " ", maxSplits: 1)
            if parts.count == 2 { fields[parts[0]] = String(parts[1]) }
            guard line.isEmpty, let data = fields["data:"].flatMap({ try? JSON(parsing: $0) }) else { continue }
            receive(Event(name: fields["event:"], id: fields["id:"], data: data))
            fields = [:]
        }
    }

    package func close() { isOpen = false }

    /// Plays the client going away.
    package func drop() {
        isOpen = false
        delegate?.streamClosed()
        delegate = nil
    }
}
