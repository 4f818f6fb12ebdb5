import CVitrineLibuv
import VitrineRx

extension EventLoop {
    /// Runs `action` on the loop each time the process gets that signal, until disposed.
    package func onSignal(_ number: Int32, _ action: @escaping () -> Void) -> Disposable {
        let watcher = SignalWatcher(loop: self, number: number, action: action)
        return Disposables.create { watcher.close() }
    }

    /// Makes SIGINT and SIGTERM run `cleanUp` and stop the loop.
    package func stopOnInterrupt(after cleanUp: @escaping () -> Void) {
        for number in [SIGINT, SIGTERM] {
            _ = onSignal(number) { [weak self] in
                cleanUp()
                self?.stop()
            }
        }
    }
}

private final class SignalWatcher: Handle {
    private let action: () -> Void

    init(loop: EventLoop, number: Int32, action: @escaping () -> Void) {
        self.action = action
        super.init(UV_SIGNAL)
        uv_signal_init(loop.pointer, pointer())
        didOpen()
        uv_signal_start(pointer(), { handle, _ in SignalWatcher.owner(of: handle)?.action() }, number)
    }
}
