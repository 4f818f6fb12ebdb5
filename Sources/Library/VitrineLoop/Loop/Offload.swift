import CVitrineLibuv

extension EventLoop {
    /// Runs `work` on a pool thread, then hands its result to `then` on the loop.
    public func offload<T: Sendable>(work: @escaping @Sendable () -> T, then: @escaping (T) -> Void) {
        // libuv runs the two halves strictly one after the other, so they can share this variable.
        var result: T?
        let job = Job(work: { result = work() }, finish: { result.map(then) })
        let request = UnsafeMutablePointer<uv_work_t>.allocate(capacity: 1)
        request.initialize(to: uv_work_t())
        request.pointee.data = Unmanaged.passRetained(job).toOpaque()
        uv_queue_work(
            pointer, request,
            { request in Job.reference(in: request)?.takeUnretainedValue().work() },
            { request, _ in
                Job.reference(in: request)?.takeRetainedValue().finish()
                request?.deallocate()
            })
    }
}

private final class Job {
    let work: () -> Void
    let finish: () -> Void

    init(work: @escaping () -> Void, finish: @escaping () -> Void) {
        self.work = work
        self.finish = finish
    }

    static func reference(in request: UnsafeMutablePointer<uv_work_t>?) -> Unmanaged<Job>? {
        request.map { .fromOpaque($0.pointee.data) }
    }
}
