import CVitrineLibuv
import Glibc
import VitrineRx

/// Runs timers, sockets and child processes on one thread.
///
/// A loop, and everything made with it, belongs to the thread that runs it. On the main thread it also runs the main
/// actor and the main queue, by which other threads reach it.
public final class EventLoop: SchedulerType {
    let pointer = UnsafeMutablePointer<uv_loop_t>.allocate(capacity: 1)
    /// Every read lands here first, so that an idle connection needs no buffer of its own.
    var readBuffer = [UInt8](repeating: 0, count: 64 * 1024)

    private let origin = uv_hrtime()
    private let timers = TimerQueue()
    private var alarm: Alarm?
    private var deferred: [() -> Void] = []
    private var isStopping = false
    private let isMain = MainQueue.isCurrent
    private var mainQueue: MainQueueWatcher?
    lazy var offloads = Offloads(loop: self)

    /// Makes a loop. From now on the process ignores SIGPIPE, so that writing to a peer that has left is only an error.
    package init() {
        let status = uv_loop_init(pointer)
        precondition(status == 0, "The event loop cannot start: \(SystemError(status: status)).")
        signal(SIGPIPE, SIG_IGN)
        if isMain && MainScheduler.loop == nil { MainScheduler.loop = self }
    }

    deinit {
        closeEveryHandle()
        uv_loop_close(pointer)
        pointer.deallocate()
    }

    /// The time since the loop was made. Setting the wall clock does not move it.
    public var now: Duration { .nanoseconds(uv_hrtime() - origin) }

    /// Runs `action` after `delay`, and never before this call returns. Actions due together run in the order given.
    public func schedule(after delay: Duration, _ action: @escaping () -> Void) -> Disposable {
        let deadline = now + min(max(delay, .zero), Self.longestDelay)
        guard isMain && !MainQueue.isCurrent else { return timers.add(at: deadline, action) }
        return MainQueue.acquire { [timers] in timers.add(at: deadline, action) }
    }

    /// Runs until ``stop()`` is called, or nothing is left to wait for.
    package func run() {
        run(until: { false })
        repeat {
            runDeferred()
            closeEveryHandle()
        } while !deferred.isEmpty
        timers.removeAll()
        isStopping = false
    }

    /// Makes ``run()`` close every socket, kill every child, drop every timer and return. Offloaded work finishes first.
    package func stop() {
        isStopping = true
    }

    /// Runs `action` once, after the current batch of callbacks and before the loop next blocks.
    package func beforeWaiting(_ action: @escaping () -> Void) {
        deferred.append(action)
    }

    /// Runs until `isDone`, a stop, or nothing is left to wait for. Unlike ``run()``, it leaves everything open.
    package func run(until isDone: () -> Bool) {
        if isMain && mainQueue == nil { mainQueue = MainQueueWatcher(loop: self) }
        while !isStopping {
            timers.runActions(dueBy: now)
            runDeferred()
            guard !isStopping, !isDone(), poll() else { return }
        }
    }

    private static let longestDelay = Duration.seconds(100 * 365 * 24 * 3600)

    private func runDeferred() {
        let actions = deferred
        deferred = []
        for action in actions { action() }
    }

    /// Handles input and output, waiting for it no longer than the next timer allows. False if nothing can ever happen.
    private func poll() -> Bool {
        let patience = deferred.isEmpty ? timers.nextDeadline.map { $0 - now } : .zero
        if let patience, patience <= .zero {
            uv_run(pointer, UV_RUN_NOWAIT)
            return true
        }
        if alarm == nil { alarm = Alarm(loop: self) }
        alarm?.set(after: patience)
        guard uv_loop_alive(pointer) != 0 else { return false }
        uv_run(pointer, UV_RUN_ONCE)
        return true
    }

    /// What runs as a handle closes may open another, hence the repetition.
    private func closeEveryHandle() {
        (alarm, mainQueue) = (nil, nil)
        while true {
            uv_walk(pointer, { handle, _ in Handle.owner(of: handle)?.loopIsStopping() }, nil)
            guard uv_loop_alive(pointer) != 0 else { return }
            uv_run(pointer, UV_RUN_ONCE)
        }
    }
}

/// Ends the loop's wait when the next timer is due.
private final class Alarm: Handle {
    init(loop: EventLoop) {
        super.init(UV_TIMER)
        uv_timer_init(loop.pointer, pointer())
        didOpen()
    }

    func set(after delay: Duration?) {
        guard let delay else {
            uv_timer_stop(pointer())
            return
        }
        let timer: UnsafeMutablePointer<uv_timer_t> = pointer()
        uv_update_time(timer.pointee.loop)
        uv_timer_start(timer, { uv_stop($0?.pointee.loop) }, UInt64((delay / .milliseconds(1)).rounded(.up)), 0)
    }
}
