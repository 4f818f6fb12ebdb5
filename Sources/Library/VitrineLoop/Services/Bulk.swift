import CVitrineLibuv
import Dispatch
import Synchronization

/// Keeps a value of very many parts, and lets go of it on another thread. Freeing a large table takes a tenth of a
/// second, for which the loop would stand. Whatever holds such a value for longer than a turn holds its `Bulk` too.
package final class Bulk<Value: Sendable>: Sendable {
    package let value: Value

    package init(_ value: Value) { self.value = value }

    deinit {
        // By then the loop has dropped the copies that it was working with, so that this one is the last.
        DispatchQueue.global().asyncAfter(deadline: .now() + .milliseconds(100), execute: Remains(value).free)
    }
}

private final class Remains: Sendable {
    private let value: Mutex<(any Sendable)?>

    init(_ value: any Sendable) { self.value = Mutex(value) }

    @Sendable func free() {
        let time = ContinuousClock().measure { value.withLock { $0 = nil } }
        // That was megabytes, which glibc would keep in the arena of each thread that has ever parsed as much.
        if time > .milliseconds(10) { malloc_trim(0) }
    }
}
