import CVitrineLibuv
import Glibc

/// Both ends of a new pipe. Neither is inherited by a child unless it is handed over.
func makePipe() throws(SystemError) -> (reading: Int32, writing: Int32) {
    var ends: [Int32] = [-1, -1]
    let status = uv_pipe(&ends, 0, 0)
    guard status == 0 else { throw SystemError(status: status) }
    return (ends[0], ends[1])
}

/// Feeds a child's standard input, then closes it.
final class InputPipe: Channel {
    private var unwritten: ArraySlice<UInt8>

    /// Adds the child's end, which the caller closes, to `childEnds`.
    init(loop: EventLoop, bytes: [UInt8], childEnds: inout [Int32]) throws(SystemError) {
        let ends = try makePipe()
        childEnds.append(ends.reading)
        unwritten = bytes[...]
        try super.init(loop: loop, owning: ends.writing)
        watch(.writable)
    }

    override func becameReady(_: Readiness) {
        let count = unwritten.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
        if count < 0, SystemError.last.isTemporary { return }
        // A program need not read all its input, so a failure only ends the feeding.
        unwritten = count < 0 ? [] : unwritten.dropFirst(count)
        if unwritten.isEmpty { close() }
    }
}

/// Collects the first `limit` bytes that a child prints.
final class OutputPipe: Channel {
    private(set) var bytes: [UInt8] = []
    var onOverflow: (() -> Void)?
    private let limit: Int

    /// Adds the child's end, which the caller closes, to `childEnds`.
    init(loop: EventLoop, limit: Int, childEnds: inout [Int32]) throws(SystemError) {
        let ends = try makePipe()
        childEnds.append(ends.writing)
        self.limit = max(limit, 0)
        try super.init(loop: loop, owning: ends.reading)
        watch(.readable)
    }

    /// Takes what is left in the pipe without waiting for its end, which a runaway grandchild could hold off.
    func drain() {
        while isOpen, collect() {}
    }

    override func becameReady(_: Readiness) {
        _ = collect()
    }

    /// Reads once, and says whether another read could add anything.
    private func collect() -> Bool {
        switch read() {
        case .bytes(let more):
            let room = limit - bytes.count
            bytes += more.prefix(room)
            if more.count > room { onOverflow?() }
            return more.count <= room
        case .end, .failure:
            close()
            return false
        case .nothingYet:
            return false
        }
    }
}
