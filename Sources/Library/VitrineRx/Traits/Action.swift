/// Why an `Action` gave no result.
public enum ActionError: Error {
    /// It was asked to run while disabled or already running.
    case notEnabled
    /// Its work failed.
    case underlyingError(any Error)
}

/// An action without input or result.
public typealias CocoaAction = Action<Void, Void>

/// A command that runs some work for each input, and refuses to run twice at once.
///
///     let reload = Action { service.repositories() }
///     reload.elements.bind(to: repositories).disposed(by: bag)
///     reload.execute()
///
/// Releasing the action disposes any work in progress.
public final class Action<Input, Element> {
    private let work: (Input) -> Observable<Element>
    private let isAllowed = BehaviorRelay(value: false)
    private let isRunning = BehaviorRelay(value: false)
    private let results = PublishRelay<Element>()
    private let failures = PublishRelay<ActionError>()
    private let finishes = PublishRelay<Void>()
    private let execution = SerialDisposable()
    private let bag = DisposeBag()
    private let affinity = Affinity()

    /// An action that runs what `workFactory` returns, provided that the latest element of `enabledIf` is true.
    public convenience init<Work: ObservableConvertibleType>(
        enabledIf: Observable<Bool> = .just(true), workFactory: @escaping (Input) -> Work
    ) where Work.Element == Element {
        self.init(enabledIf: enabledIf, running: { workFactory($0).asObservable() })
    }

    /// The same for an observable, which lets the closure say `.empty()` or `.just(…)`.
    @_disfavoredOverload
    public convenience init(
        enabledIf: Observable<Bool> = .just(true), workFactory: @escaping (Input) -> Observable<Element>
    ) {
        self.init(enabledIf: enabledIf, running: workFactory)
    }

    private init(enabledIf: Observable<Bool>, running work: @escaping (Input) -> Observable<Element>) {
        self.work = work
        bag.insert(enabledIf.catchAndReturn(false).bind(to: isAllowed), execution)
    }

    /// Executes the action for each element. Endings are ignored, and it keeps the action alive.
    public var inputs: AnyObserver<Input> {
        AnyObserver { [self] event in
            if case .next(let input) = event { affinity.perform { self.execute(input) } }
        }
    }

    /// The elements of all executions.
    public var elements: Observable<Element> { results.asObservable() }

    /// Each refusal, and each execution's failure.
    public var errors: Observable<ActionError> { failures.asObservable() }

    /// Each execution's failure, without the refusals.
    public var underlyingError: Observable<any Error> {
        errors.compactMap { if case .underlyingError(let error) = $0 { error } else { nil } }
    }

    /// An element for each execution that completes.
    public var completions: Observable<Void> { finishes.asObservable() }

    /// Whether work is in progress, now and on each change.
    public var isExecuting: Observable<Bool> { current(isRunning) { [isRunning] in isRunning.value } }

    /// Whether an input would be run, now and on each change.
    public var isEnabled: Observable<Bool> {
        current(Observable.merge(isAllowed.asObservable(), isRunning.asObservable())) { [isAllowed, isRunning] in
            isAllowed.value && !isRunning.value
        }
    }

    /// `isExecuting`, under its name in RxSwiftCommunity's Action.
    public var executing: Observable<Bool> { isExecuting }

    /// `isEnabled`, under its name in RxSwiftCommunity's Action.
    public var enabled: Observable<Bool> { isEnabled }

    /// Starts the work at once. The result replays this execution's elements, and fails with an `ActionError`.
    @discardableResult
    public func execute(_ input: Input) -> Observable<Element> {
        guard isAllowed.value && !isRunning.value else {
            failures.accept(.notEnabled)
            return .error(ActionError.notEnabled)
        }
        let outcome = ReplaySubject<Element>.createUnbounded()
        isRunning.accept(true)
        execution.replace {
            work(input).subscribe { [weak self] (event: Event<Element>) in self?.report(event, to: outcome) }
        }
        return outcome
    }

    /// Starts the work of an action that takes no input.
    @discardableResult
    public func execute() -> Observable<Element> where Input == Void { execute(()) }

    private func report(_ event: Event<Element>, to outcome: ReplaySubject<Element>) {
        switch event {
        case .next(let element):
            results.accept(element)
            outcome.onNext(element)
        case .error(let error):
            failures.accept(.underlyingError(error))
            isRunning.accept(false)
            outcome.onError(ActionError.underlyingError(error))
        case .completed:
            finishes.accept(())
            isRunning.accept(false)
            outcome.onCompleted()
        }
    }

    /// Reads the state afresh on each change: an observer may start the next execution while others still wait
    /// to hear that the last one ended.
    private func current(_ changes: some ObservableType, read: @escaping () -> Bool) -> Observable<Bool> {
        changes.map { _ in read() }.distinctUntilChanged()
    }
}
