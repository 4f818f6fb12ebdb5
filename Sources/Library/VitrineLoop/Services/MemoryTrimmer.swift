import CVitrineLibuv
import VitrineRx

/// Gives memory back to the system once a crowd has left. glibc would keep it for as long as anything newer lives.
package struct MemoryTrimmer {
    private static let smallestCrowd = 256
    /// Those who left must have been freed, and more may be leaving.
    private static let delay = Duration.seconds(1)

    private let scheduler: any SchedulerType
    private let pending = SerialDisposable()
    private var peak = 0
    private var hasSeenCrowd = false

    package init(scheduler: any SchedulerType) {
        self.scheduler = scheduler
    }

    /// Has large blocks go back as soon as they are freed. glibc stops doing so after the first, and each thread would
    /// then keep what its largest reading needed.
    package static func returnLargeBlocks() {
        mallopt(M_MMAP_THRESHOLD, 1 << 20)
        mallopt(M_TRIM_THRESHOLD, 2 << 20)
    }

    /// Trimming walks the heap, so it waits until half have gone. It goes on to the last few, who are scattered over
    /// the pages that the crowd used.
    package mutating func noteDeparture(leaving remaining: Int) {
        peak = max(peak, remaining + 1)
        if peak >= Self.smallestCrowd { hasSeenCrowd = true }
        guard hasSeenCrowd, remaining <= (peak + 1) / 2 else { return }
        peak = remaining
        pending.disposable = scheduler.schedule(after: Self.delay) { malloc_trim(0) }
    }
}
