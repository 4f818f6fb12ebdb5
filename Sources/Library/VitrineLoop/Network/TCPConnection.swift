import Glibc

/// Hears from a connection. No call comes from inside one of the connection's own methods.
package protocol TCPConnectionDelegate: AnyObject {
    func connectionReceived(_ bytes: ArraySlice<UInt8>)
    /// The peer will send no more, though it may still be reading.
    func connectionInputEnded()
    /// What had to be queued has now been sent.
    func connectionDrained()
    /// The last call, whoever closed the connection.
    func connectionClosed()
}

/// An accepted socket. A write goes straight to the kernel, and only what the kernel refuses is kept.
package final class TCPConnection: Channel {
    /// Kept alive until the connection has closed.
    package var delegate: (any TCPConnectionDelegate)?
    /// How many bytes the kernel has yet to take.
    package private(set) var queuedCount = 0
    /// How many queued bytes have gone out so far: it moves while a slow reader makes progress.
    package private(set) var drainedCount = 0
    /// Whether `finish()` has been called.
    package private(set) var isFinishing = false

    private var queue: [ArraySlice<UInt8>] = []
    private var inputHasEnded = false

    /// Off at first. Turning it off makes a peer that sends too fast wait.
    package var isReading = false {
        didSet { updateInterest() }
    }

    /// Whether a write would go straight out.
    package var isWritable: Bool { queuedCount == 0 && isOpen && !isFinishing }

    /// Sends `bytes` after whatever is queued. A failure closes the connection.
    package func write(_ bytes: [UInt8]) {
        guard isOpen, !isFinishing else { return }
        guard let sent = queuedCount == 0 ? bytes.withUnsafeBytes(send) : 0, sent < bytes.count else { return }
        queue.append(bytes[sent...])
        queuedCount += bytes.count - sent
        updateInterest()
    }

    /// Sends what is queued, then closes when the peer does.
    ///
    /// Until then, input is read and dropped: closing on unread input resets the connection, and a reset can destroy
    /// our last words before the peer has read them.
    package func finish() {
        guard isOpen, !isFinishing else { return }
        isFinishing = true
        if queuedCount == 0 { endOutput() }
        updateInterest()
    }

    /// Closes at once, having dropped the input that has arrived so far. A reset is then unlikely, but possible.
    package func hangUp() {
        if isOpen { _ = read() }
        close()
    }

    override func becameReady(_ readiness: Readiness) {
        if readiness.contains(.writable) { sendQueue() }
        if readiness.contains(.readable), isOpen, wantsInput { receive() }
    }

    override func didClose() {
        let lastDelegate = delegate
        delegate = nil
        queue = []
        lastDelegate?.connectionClosed()
    }

    private var wantsInput: Bool { (isReading || isFinishing) && !inputHasEnded }

    private func updateInterest() {
        let input: Readiness = wantsInput ? .readable : []
        watch(input.union(queuedCount > 0 ? .writable : []))
    }

    private func receive() {
        switch read() {
        case .bytes(let bytes):
            if !isFinishing { delegate?.connectionReceived(bytes) }
        case .end:
            inputHasEnded = true
            updateInterest()
            if !isFinishing {
                delegate?.connectionInputEnded()
            } else if queuedCount == 0 {
                close()
            }
        case .failure:
            close()
        case .nothingYet:
            break
        }
    }

    /// How many bytes the kernel took, or nil if the connection has failed.
    private func send(_ bytes: UnsafeRawBufferPointer) -> Int? {
        let count = Glibc.send(descriptor, bytes.baseAddress, bytes.count, Int32(MSG_NOSIGNAL))
        if count >= 0 { return count }
        if SystemError.last.isTemporary { return 0 }
        close()
        return nil
    }

    private func sendQueue() {
        for (index, bytes) in queue.enumerated() {
            guard let sent = bytes.withUnsafeBytes(send) else { return }
            queuedCount -= sent
            drainedCount += sent
            if sent < bytes.count {
                queue = [bytes.dropFirst(sent)] + queue[(index + 1)...]
                return
            }
        }
        queue = []
        updateInterest()
        isFinishing ? endOutput() : delegate?.connectionDrained()
    }

    private func endOutput() {
        if inputHasEnded || shutdown(descriptor, Int32(SHUT_WR)) != 0 { close() }
    }
}
