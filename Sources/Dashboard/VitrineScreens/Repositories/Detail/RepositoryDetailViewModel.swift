import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineSources

/// One repository's figures.
struct RepositoryDetailViewModel: ViewModel {
    struct Input {
        let isVisible: Driver<Bool>
        let reload: Signal<Void>
    }

    struct Output {
        let title: Driver<String>
        let repository: Driver<RepositoryDetails?>
        let isLoading: Driver<Bool>
        let alertMessage: Driver<String?>
        let isSample: Driver<Bool>
    }

    let name: String
    let language: Language
    /// The list's row. A deep link has none.
    let known: Repository?
    let service: any RepositoryService

    func transform(input: Input) -> Output {
        let load = Action { (freshness: Freshness) in
            service.repository(named: name, in: language, freshness).running(while: input.isVisible)
        }
        let requests = Signal<Freshness>.merge(known == nil ? .just(.cached) : .empty(), input.reload.map { .reloaded })
        // A request that is refused, because the action is busy, has no outcome.
        let outcomes = requests.asObservable()
            .flatMap { freshness in
                load.execute(freshness).map { Result<Repository, any Error>.success($0) }.catch { error in
                    guard case ActionError.underlyingError(let cause) = error else { return .empty() }
                    return .just(.failure(cause))
                }
            }
            .asDriver(onErrorDriveWith: .empty())
        let repository = outcomes.compactMap { try? $0.get() }.map(Optional.some).startWith(known)
        let failure = outcomes.map { if case .failure(let error) = $0 { "\(error)" } else { String?.none } }
        let isLoading = load.isExecuting.asDriver(onErrorJustReturn: false)
        return Output(
            title: repository.map { $0?.name ?? name },
            repository: repository.map { $0.map(RepositoryDetails.init) },
            isLoading: isLoading,
            alertMessage: Driver.combineLatest(failure.startWith(nil), isLoading) { $1 ? nil : $0 },
            isSample: .just(service.isSample))
    }
}

/// A repository as its own screen shows it: the row's fields, and the rest.
struct RepositoryDetails: Encodable {
    let repository: Repository

    func encode(to encoder: any Encoder) throws {
        var fields = RepositoryRow(repository: repository).fields
        fields["forks"] = .integer(repository.forks)
        fields["issues"] = .integer(repository.issues)
        fields["license"] = JSON(repository.license)
        fields["topics"] = .array(repository.topics.map(JSON.string))
        fields["pushedAt"] = JSON(repository.pushedAt)
        fields["language"] = JSON(repository.language)
        try JSON.object(fields).encode(to: encoder)
    }
}
