import CVitrineLibuv
import Glibc

// How Foundation's run loop serves the main queue. Dispatch exports both, but in no header.
@_silgen_name("_dispatch_get_main_queue_handle_4CF")
private func mainQueueDescriptor() -> Int32

@_silgen_name("_dispatch_main_queue_callback_4CF")
private func drainMainQueue(_: UnsafeMutableRawPointer?)

/// Runs the main queue, and so the main actor, whenever it has work.
final class MainQueueWatcher: PollHandle {
    /// Nil within a task: that is itself a job of the main queue, which starts no other until it ends.
    init?(loop: EventLoop) {
        guard withUnsafeCurrentTask(body: { $0 == nil }) else { return nil }
        try? super.init(loop: loop, descriptor: mainQueueDescriptor())
        watch(.readable)
        // It is no reason for a loop with nothing else to wait for to go on.
        uv_unref(pointer())
        // Work may have come before there was a descriptor to tell of it.
        var one: UInt64 = 1
        _ = write(descriptor, &one, MemoryLayout<UInt64>.size)
    }

    override func becameReady(_: Readiness) {
        var count: UInt64 = 0
        _ = read(descriptor, &count, MemoryLayout<UInt64>.size)
        drainMainQueue(nil)
    }
}
