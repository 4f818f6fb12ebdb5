import VitrineRx
import VitrineSupport

extension Clock {
    /// A wall clock may be set, so no wait on its word is longer than this.
    private static let longestWait = Duration.seconds(60)

    /// Asks now, and again at each time that the answer names. It reads the wall clock anew each time and waits on the
    /// steady one, so a jump of the first cannot freeze it.
    func following<Value: Equatable>(_ ask: @escaping (Timestamp) -> (Value, until: Timestamp?)) -> Observable<Value> {
        Observable<Value>.create { observer in
            let timer = SerialDisposable()
            func look() {
                let time = now()
                let (value, until) = ask(time)
                if let until {
                    timer.disposable = scheduler.schedule(
                        after: min(.milliseconds(until - time), Self.longestWait), look)
                }
                observer.onNext(value)
            }
            look()
            return timer
        }
        .distinctUntilChanged()
    }
}
