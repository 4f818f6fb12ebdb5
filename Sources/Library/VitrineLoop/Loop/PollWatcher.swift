import CVitrineLibuv
import Glibc

/// What a descriptor is ready for.
package struct Readiness: OptionSet, Sendable {
    package static let readable = Readiness(rawValue: Int32(UV_READABLE.rawValue))
    package static let writable = Readiness(rawValue: Int32(UV_WRITABLE.rawValue))

    package let rawValue: Int32

    package init(rawValue: Int32) {
        self.rawValue = rawValue
    }
}

/// A handle that waits for a descriptor, which it makes non-blocking, to become ready.
package class PollHandle: Handle {
    let descriptor: Int32
    private var interest: Readiness = []

    init(loop: EventLoop, descriptor: Int32) throws(SystemError) {
        self.descriptor = descriptor
        super.init(UV_POLL)
        let status = uv_poll_init(loop.pointer, pointer(), descriptor)
        guard status == 0 else { throw SystemError(status: status) }
        didOpen()
    }

    /// Replaces what is being waited for.
    package final func watch(_ newInterest: Readiness) {
        guard isOpen, newInterest != interest else { return }
        interest = newInterest
        uv_poll_start(pointer(), interest.rawValue) { handle, status, events in
            guard let owner = PollHandle.owner(of: handle) else { return }
            status < 0 ? owner.reportFailure() : owner.becameReady(Readiness(rawValue: events))
        }
    }

    func becameReady(_ readiness: Readiness) {}

    /// libuv stops watching a descriptor that has an error, though data may still wait to be read. Watching goes on
    /// here, and the owner learns the cause from its next read or write.
    private func reportFailure() {
        let lastInterest = interest
        interest = []
        watch(lastInterest)
        becameReady(lastInterest)
    }
}

/// Watches a descriptor that someone else owns. Close the watcher before the descriptor.
package final class PollWatcher: PollHandle {
    private var action: ((Readiness) -> Void)?

    package init(loop: EventLoop, descriptor: Int32, action: @escaping (Readiness) -> Void) throws(SystemError) {
        self.action = action
        try super.init(loop: loop, descriptor: descriptor)
    }

    override func becameReady(_ readiness: Readiness) {
        action?(readiness)
    }

    override func didClose() {
        action = nil
    }
}
