import Dispatch
import Glibc
import Synchronization
import VitrineLoop

/// When a query's thread has to give up: at the timeout, or as soon as nobody waits for it.
final class QueryDeadline: Sendable {
    struct Passed: Error {}

    private static let sliceInMilliseconds: Int32 = 20

    private let end: ContinuousClock.Instant
    private let isAbandoned = Atomic(false)
    private let outer: QueryDeadline?

    init(after timeout: Duration, within outer: QueryDeadline? = nil) { (end, self.outer) = (.now + timeout, outer) }

    var hasPassed: Bool { isAbandoned.load(ordering: .relaxed) || .now >= end || outer?.hasPassed == true }

    var remaining: Duration { end - .now }

    func abandon() { isAbandoned.store(true, ordering: .relaxed) }

    /// Waits until the socket is ready for any of `events`.
    func wait(on socket: Int32, for events: Int32) throws(Passed) {
        var request = pollfd(fd: socket, events: Int16(events), revents: 0)
        while true {
            let isReady = poll(&request, 1, Self.sliceInMilliseconds) > 0
            guard !hasPassed else { throw Passed() }
            if isReady { return }
        }
    }

    /// For a library that does its own waiting: shuts the socket down if the deadline passes during `work`.
    func severing<Value>(_ socket: Int32, during work: () throws -> Value) throws -> Value {
        // The library may close its own descriptor at any time, and another may then get that number.
        let copy = fcntl(socket, F_DUPFD_CLOEXEC, 0)
        guard copy >= 0 else { throw SystemError(code: errno) }
        let queue = DispatchQueue(label: "deadline")
        let timer = DispatchSource.makeTimerSource(queue: queue)
        timer.schedule(deadline: .now(), repeating: .milliseconds(Int(Self.sliceInMilliseconds)))
        timer.setEventHandler { if self.hasPassed { shutdown(copy, Int32(SHUT_RDWR)) } }
        timer.activate()
        let result = Result(catching: work)
        queue.sync { timer.cancel() }
        close(copy)
        guard !hasPassed else { throw Passed() }
        return try result.get()
    }
}
