import VitrineRx

extension Observable {
    /// Runs one piece of work at a time, each to its end. Of those that arrive meanwhile, only the newest is run.
    ///
    /// Cancelling instead, as `switchLatest` does, would never deliver anything while updates outpace the work.
    package func runningLatestInTurn<Value>() -> Observable<Value> where Element == Single<Value> {
        .deferred {
            var waiting: Single<Value>?
            let turn = Observable<Value>.deferred {
                defer { waiting = nil }
                return waiting?.asObservable() ?? .empty()
            }
            // A failure queues behind the work too, so that the last update before it is not lost.
            return self.compactMap { work -> Observable<Value>? in
                defer { waiting = work }
                return waiting == nil ? turn : nil
            }
            .catch { .just(.error($0)) }
            .concat()
        }
    }
}
