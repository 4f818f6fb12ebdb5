import VitrineFlow
import VitrineRx

/// The list of enrolled names. It starts its transitions through the Actions that its coordinator gives it.
struct PeopleViewModel: ViewModel {
    struct Input {
        let enrol: Signal<Void>
        let remove: Signal<Roster.Person>
    }

    struct Output {
        let people: Driver<[Roster.Person]>
        let toast: Signal<String>
    }

    let roster: Roster
    let scan: Action<Void, Enrolment>
    /// Gives the person back if their removal is confirmed.
    let confirmRemoval: Action<Roster.Person, Roster.Person>

    func transform(input: Input) -> Output {
        // A deep link starts a scan too, so results are read from the Action rather than from the tap.
        let scans = input.enrol.asObservable().do(onNext: { scan.execute() }).flatMap { Observable<String>.empty() }
        let enrolled = scan.elements.do(onNext: roster.add).map { "Enrolled \($0.name)" }
        let removed = input.remove.asObservable()
            .flatMap { confirmRemoval.execute($0).catch { _ in .empty() } }
            .do(onNext: roster.remove).map { "Removed \($0.name)" }
        return Output(
            people: roster.people,
            toast: Observable.merge(scans, enrolled, removed).asSignal(onErrorSignalWith: .empty()))
    }
}
