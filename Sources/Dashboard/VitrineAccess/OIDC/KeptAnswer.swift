import VitrineRx

/// An answer that is asked for once for all who wait, and then kept for a while. A failure is not kept.
final class KeptAnswer<Value> {
    private let lifetime: Duration
    private let scheduler: any SchedulerType
    private var kept: (value: Value, time: Duration)?
    private var asking: Observable<Value>?

    init(for lifetime: Duration, on scheduler: any SchedulerType) {
        (self.lifetime, self.scheduler) = (lifetime, scheduler)
    }

    /// The one that is kept, if that will do.
    func value(if willDo: @escaping (Value) -> Bool = { _ in true }, orElse ask: Single<Value>) -> Single<Value> {
        .deferred { [self] in
            if let kept, scheduler.now - kept.time < lifetime, willDo(kept.value) { return .just(kept.value) }
            let shared =
                asking
                ?? ask.do(onSuccess: { self.kept = ($0, self.scheduler.now) }, onDispose: { self.asking = nil })
                .asObservable().share()
            asking = shared
            return shared.asSingle()
        }
    }
}
