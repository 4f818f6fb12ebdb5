import CDispatch
import Dispatch
import Synchronization

/// The one way by which other threads reach the loop, which runs this queue.
package enum MainQueue {
    private static let label = UInt(bitPattern: dispatch_queue_get_label(dispatch_get_main_queue()))

    /// Asks for the queue and not the thread, which changes over time in a program with an async `main`.
    package static var isCurrent: Bool { UInt(bitPattern: dispatch_queue_get_label(nil)) == label }

    /// Runs `work` there, after whatever was posted before it.
    package static func post(_ work: @escaping () -> Void) {
        nonisolated(unsafe) let work = work
        DispatchQueue.main.async { work() }
    }
}

/// Takes events from other threads to the main queue, for a source that has been made or subscribed to there.
///
/// Since an event crosses before it touches anything, no operator needs a lock. A source that has never been used on
/// the main queue, as in a test, sends on the caller's thread.
struct Affinity: ~Copyable {
    private let isMain = Atomic(MainQueue.isCurrent)

    func noteUse() {
        if !isMain.load(ordering: .relaxed) && MainQueue.isCurrent { isMain.store(true, ordering: .relaxed) }
    }

    private var mustCross: Bool { isMain.load(ordering: .relaxed) && !MainQueue.isCurrent }

    @inline(__always)
    func perform(_ work: @escaping () -> Void) {
        if mustCross { MainQueue.post(work) } else { work() }
    }

    /// For a subject that is released, perhaps by a thread that was sending to it.
    func abandon(_ multicast: Link) {
        if mustCross { MainQueue.post(multicast.sourceWasReleased) } else { multicast.sourceWasReleased() }
    }

    /// The same without a closure, on the path that most elements take. `subject` lives until the element arrives.
    @inline(__always)
    func send<Element>(_ element: Element, to receiver: Receiver<Element>, of subject: AnyObject) {
        guard mustCross else { return receiver.next(element) }
        MainQueue.post { withExtendedLifetime(subject) { receiver.next(element) } }
    }
}

/// `handler`, made safe to call from any thread if this is the main queue.
func callableFromAnyThread<Value>(_ handler: @escaping (Value) -> Void) -> (Value) -> Void {
    guard MainQueue.isCurrent else { return handler }
    return { value in
        if MainQueue.isCurrent { handler(value) } else { MainQueue.post { handler(value) } }
    }
}
