import VitrineLoop

/// A connection that has become an event stream. There may be tens of thousands, so it keeps almost nothing.
final class StreamConnection: EventStream, Client {
    /// A writer that ignores `isWritable` loses its reader before the server runs out of memory.
    private static let queueLimit = 32 << 20

    let socket: TCPConnection
    var delegate: (any EventStreamDelegate)?
    private let table: ClientTable
    /// Held back so that it can share a packet with the first events.
    private var unsentHead: [UInt8]?

    init(socket: TCPConnection, table: ClientTable, head: [UInt8]) {
        self.socket = socket
        self.table = table
        unsentHead = head
    }

    var isWritable: Bool { socket.isWritable }

    var wait: Wait? { socket.wait }

    func write(_ bytes: [UInt8]) {
        if let head = unsentHead {
            unsentHead = nil
            socket.write(head + bytes)
        } else if socket.queuedCount > Self.queueLimit {
            socket.close()
        } else {
            socket.write(bytes)
        }
        if !isWritable { table.noteWait(of: self) }
    }

    func write(_ batch: FrameBatch) {
        write(batch.first)
        guard !batch.rest.isEmpty else { return }
        for bytes in batch.rest { socket.write(bytes) }
        if !isWritable { table.noteWait(of: self) }
    }

    func close() {
        sendHead()
        socket.finish()
        table.noteWait(of: self)
    }

    func sendHead() {
        if unsentHead != nil { write([]) }
    }

    func giveUp() {
        socket.close()
    }

    func connectionReceived(_: ArraySlice<UInt8>) {}

    func connectionInputEnded() {
        socket.close()
    }

    func connectionDrained() {
        delegate?.streamBecameWritable()
    }

    func connectionClosed() {
        table.remove(self)
        delegate.take()?.streamClosed()
    }
}
