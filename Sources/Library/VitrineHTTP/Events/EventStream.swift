/// The open body of a `text/event-stream` response. Bytes go out exactly as written, so many streams can share them.
package protocol EventStream: AnyObject {
    /// False while earlier bytes wait for a slow reader, and once the stream is closed. Writing more only queues it.
    var isWritable: Bool { get }
    /// May be kept alive until the stream has closed.
    var delegate: (any EventStreamDelegate)? { get set }
    func write(_ bytes: [UInt8])
    func write(_ batch: FrameBatch)
    /// Ends the stream after what is queued.
    func close()
}

extension EventStream {
    package func write(_ batch: FrameBatch) { write(batch.joined) }
}

/// Hears from a stream, and never from inside its `write` or `close`.
package protocol EventStreamDelegate: AnyObject {
    /// A slow reader has caught up.
    func streamBecameWritable()
    /// Called once, whichever side ended the stream.
    func streamClosed()
}
