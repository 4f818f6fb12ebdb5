/// The open body of a `text/event-stream` response. Bytes go out exactly as written, so many streams can share them.
package protocol EventStream: AnyObject {
    /// False while earlier bytes wait for a slow reader, and once the stream is closed. Writing more only queues it.
    var isWritable: Bool { get }
    /// May be kept alive until the stream has closed.
    var delegate: (any EventStreamDelegate)? { get set }
    func write(_ bytes: [UInt8])
    /// Ends the stream after what is queued.
    func close()
}

/// Hears from a stream, and never from inside its `write` or `close`.
package protocol EventStreamDelegate: AnyObject {
    /// A slow reader has caught up.
    func streamBecameWritable()
    /// Called once, whichever side ended the stream.
    func streamClosed()
}
