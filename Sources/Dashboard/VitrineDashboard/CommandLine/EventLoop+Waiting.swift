import VitrineLoop
import VitrineRx

extension EventLoop {
    /// Runs the loop until `work` has ended.
    func wait<Value>(for work: Single<Value>) throws -> Value {
        var result: Result<Value, any Error>?
        let working = work.subscribe { result = $0 }
        run { result != nil }
        working.dispose()
        guard let result else { throw Failure("no answer came.") }
        return try result.get()
    }
}
