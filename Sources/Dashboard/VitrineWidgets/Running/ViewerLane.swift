import Synchronization
import VitrineLoop
import VitrineRx
import VitrineSupport

/// Where the work that viewers ask for is done: sorting, filtering, finding and exporting. Those who ask the same
/// share one answer, and a question that nobody waits for any more is dropped.
package final class ViewerLane {
    /// It may look now and then whether it is still wanted, and give up if not.
    typealias Work<Value> = @Sendable (_ isWanted: () -> Bool) throws -> Value

    private final class Demand: Sendable {
        let lasts = Atomic(true)
    }

    private let lane: WorkLane
    private var open: [AnyHashable: Observable<any Sendable>] = [:]
    private var answered = RecentValues<AnyHashable, any Sendable>(capacity: 16)

    init(_ lane: WorkLane) { self.lane = lane }

    /// For work that no two viewers have in common.
    package func run<Value: Sendable>(isLarge: Bool = false, _ work: @escaping @Sendable () -> Value) -> Single<Value> {
        lane.run(isLarge: isLarge, work)
    }

    /// `question` must name all that the answer depends on. An answer that `isKept` serves those who come later too.
    func answer<Value: Sendable>(
        _ question: some Hashable, isLarge: Bool, isKept: Bool = true, by work: @escaping Work<Value>
    ) -> Single<Value> {
        .deferred { [self] in
            let answer =
                answered[question].map(Observable.just) ?? open[question]
                ?? ask(question, isLarge: isLarge, isKept: isKept, by: work)
            return answer.compactMap { $0 as? Value }.asSingle()
        }
    }

    private func ask(_ question: AnyHashable, isLarge: Bool, isKept: Bool, by work: @escaping Work<any Sendable>)
        -> Observable<any Sendable>
    {
        let demand = Demand()
        let answer = lane.run(isLarge: isLarge) { try work { demand.lasts.load(ordering: .relaxed) } }.do(
            onSuccess: { if isKept { self.answered[question] = $0 } },
            onDispose: {
                demand.lasts.store(false, ordering: .relaxed)
                self.open[question] = nil
            })
        let shared = answer.asObservable().share(replay: 1)
        open[question] = shared
        return shared
    }
}
