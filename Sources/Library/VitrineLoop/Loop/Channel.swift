import Glibc

/// Watches a descriptor of its own, and closes it in the end.
package class Channel: PollHandle {
    enum ReadResult {
        /// A view of the loop's one read buffer. Keeping it is safe, but makes the next read copy that buffer.
        case bytes(ArraySlice<UInt8>)
        case nothingYet
        case end
        case failure
    }

    unowned let loop: EventLoop

    /// The descriptor is closed even if this fails.
    init(loop: EventLoop, owning descriptor: Int32) throws(SystemError) {
        self.loop = loop
        do {
            try super.init(loop: loop, descriptor: descriptor)
        } catch {
            Glibc.close(descriptor)
            throw error
        }
    }

    package override func close() {
        guard isOpen else { return }
        super.close()
        Glibc.close(descriptor)
    }

    final func read() -> ReadResult {
        let count = loop.readBuffer.withUnsafeMutableBytes { Glibc.read(descriptor, $0.baseAddress, $0.count) }
        if count > 0 { return .bytes(loop.readBuffer[..<count]) }
        if count == 0 { return .end }
        return SystemError.last.isTemporary ? .nothingYet : .failure
    }
}
