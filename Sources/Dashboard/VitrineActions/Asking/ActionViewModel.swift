import VitrineAccess
import VitrineConfig
import VitrineFlow
import VitrineHTTP
import VitrineRx
import VitrineStore

/// One viewer's buttons. What comes of a run is in the shared scene, for all to see.
struct ActionViewModel: ViewModel {
    /// Gives what the button that was pressed has on offer, each time that it is called.
    typealias Press = () throws -> ActionOrder

    struct Question {
        let title: String
        let message: String?
    }

    struct Input {
        let press: Signal<Press>
    }

    struct Output {
        /// The names of those that this viewer may run.
        let mayRun: Driver<[String]>
        /// Why nothing was run.
        let toast: Observable<String>
    }

    let actions: Actions
    let visit: Visit
    let confirm: (Question) -> Observable<Bool>

    func transform(input: Input) -> Output {
        let refusals = input.press.asObservable().flatMap { press in
            Observable.deferred { try confirmed(press) }
                .flatMap { try actions.run($0, for: visit.rights, as: visit.author) }
                .compactMap { _ in String?.none }
                .catch { .just($0 is StoreError ? "Nothing was run: \($0)." : "\($0)") }
        }
        let allowed = actions.changes.startWith(()).map { actions.names(allowedTo: visit.rights) }
        return Output(mayRun: allowed.asDriver(onErrorJustReturn: []), toast: refusals)
    }

    private func confirmed(_ press: @escaping Press) throws -> Observable<ActionOrder> {
        let order = try press()
        try actions.require(order.action, isAllowedTo: visit.rights, as: visit.author)
        guard let definition = actions[order.action], definition.needsConfirmation else { return .just(order) }
        let warning = try actions.keys(for: order).confirm.flatMap { Bool(word: $0) == nil ? $0 : nil }
        let lines = [order.summary.map { $0 + "." }, warning].compactMap(\.self)
        let question = Question(title: definition.title, message: lines.isEmpty ? nil : lines.joined(separator: " "))
        return confirm(question).filter { $0 }.map { _ in
            guard try press() == order else {
                throw HTTPError(409, "Nothing was run, since its row has changed meanwhile.")
            }
            return order
        }
    }
}
