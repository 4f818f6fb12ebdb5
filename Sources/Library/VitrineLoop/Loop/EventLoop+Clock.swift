import Glibc
import VitrineSupport

extension EventLoop {
    /// This loop and the system's wall clock.
    package var clock: Clock {
        Clock(scheduler: self) {
            var time = timespec()
            clock_gettime(CLOCK_REALTIME, &time)
            return time.tv_sec * 1000 + time.tv_nsec / 1_000_000
        }
    }
}
