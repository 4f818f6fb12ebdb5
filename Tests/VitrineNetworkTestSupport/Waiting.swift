import VitrineLoop
import VitrineRx

/// A condition that never came true.
package struct WaitedInVain: Error {
    let place: String
}

extension EventLoop {
    /// Runs the loop until `condition` holds. The limit is there only so that a failing test ends.
    package func wait(file: String = #fileID, line: Int = #line, until condition: () -> Bool) throws {
        let limit = now + .seconds(60)
        // A condition may depend on something that the loop does not watch.
        var wakeUp: Disposable?
        defer { wakeUp?.dispose() }
        var holds = false
        run {
            wakeUp?.dispose()
            wakeUp = schedule(after: .milliseconds(1)) {}
            holds = condition()
            return holds || now > limit
        }
        guard holds else { throw WaitedInVain(place: "\(file):\(line)") }
    }

    /// Runs the loop until `single` ends, and returns or throws its outcome.
    package func value<Value>(of single: Single<Value>, file: String = #fileID, line: Int = #line) throws -> Value {
        var outcome: Result<Value, any Error>?
        let subscription = single.subscribe(
            onSuccess: { outcome = .success($0) }, onFailure: { outcome = .failure($0) })
        defer { subscription.dispose() }
        try wait(file: file, line: line) { outcome != nil }
        guard let outcome else { throw WaitedInVain(place: "\(file):\(line)") }
        return try outcome.get()
    }

    /// Lets the loop handle what has already reached its sockets, which on loopback is all that has been sent.
    package func settle() {
        for _ in 0..<4 {
            var hasTurned = false
            beforeWaiting { [self] in beforeWaiting { hasTurned = true } }
            run { hasTurned }
        }
    }

    /// Closes everything that a test left open.
    package func shutDown() {
        stop()
        run()
    }
}
