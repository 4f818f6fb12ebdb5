import Glibc

extension EventLoop {
    /// Like ``offload(work:then:)``, for work that may never return, such as a look at a dead network mount.
    ///
    /// It gets a thread of its own, so it holds up neither other work nor the end of the loop.
    package func offloadToOwnThread<T: Sendable>(work: @escaping @Sendable () -> T, then: @escaping (T) -> Void)
        throws(SystemError)
    {
        // The loop reads the result only after it has joined the thread.
        let slot = Slot<T>()
        try OwnThread(loop: self, then: { slot.value.map(then) }).start { slot.value = work() }
    }
}

private final class Slot<Value> {
    var value: Value?
}

/// Learns of its thread's end from a pipe, which the thread can safely close whether or not the loop still exists.
private final class OwnThread: Channel {
    private let then: () -> Void
    private let threadsEnd: Int32
    private var thread: pthread_t?

    init(loop: EventLoop, then: @escaping () -> Void) throws(SystemError) {
        let ends = try makePipe()
        self.then = then
        threadsEnd = ends.writing
        do {
            try super.init(loop: loop, owning: ends.reading)
        } catch {
            Glibc.close(ends.writing)
            throw error
        }
    }

    func start(_ work: @escaping () -> Void) throws(SystemError) {
        let body = Slot<() -> Void>()
        body.value = { [threadsEnd] in
            work()
            Glibc.close(threadsEnd)
        }
        let reference = Unmanaged.passRetained(body)
        var thread = pthread_t()
        let code = pthread_create(
            &thread, nil,
            { reference in
                reference.map { Unmanaged<Slot<() -> Void>>.fromOpaque($0).takeRetainedValue() }?.value?()
                return nil
            }, reference.toOpaque())
        guard code == 0 else {
            reference.release()
            Glibc.close(threadsEnd)
            close()
            throw SystemError(status: -code)
        }
        self.thread = thread
        watch(.readable)
    }

    override func becameReady(_: Readiness) {
        if let thread { pthread_join(thread, nil) }
        thread = nil
        close()
        then()
    }

    override func didClose() {
        if let thread { pthread_detach(thread) }
    }
}
