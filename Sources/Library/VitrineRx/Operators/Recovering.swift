extension ObservableType {
    /// Carries on after an error with the sequence that `handler` returns.
    public func `catch`(_ handler: @escaping (any Error) throws -> Observable<Element>) -> Observable<Element> {
        let source = asObservable()
        if case .just = source.recipe { return source }
        return .producer { sink in
            let subscription = SerialDisposable()
            subscription.replace {
                sink.subscribe(to: source) { event in
                    guard let error = event.error else { return sink.forward(event) }
                    sink.attempt { subscription.disposable = sink.subscribe(to: try handler(error), sink.forward) }
                }
            }
            return subscription
        }
    }

    /// Sends `element` and completes in place of an error.
    public func catchAndReturn(_ element: Element) -> Observable<Element> {
        self.catch { _ in .just(element) }
    }

    /// Subscribes again after each error.
    public func retry() -> Observable<Element> { retry(.max) }

    /// Subscribes again after an error, up to `maxAttemptCount` times in all: `retry(2)` retries once.
    public func retry(_ maxAttemptCount: Int) -> Observable<Element> {
        Observable.catch(sequence: Swift.repeatElement(asObservable(), count: max(maxAttemptCount, 0)))
    }

    /// Runs each of `sequence` when the one before it has failed, and ends as the last one tried does.
    public static func `catch`(sequence: some Sequence<Observable<Element>>) -> Observable<Element> {
        .producer { sink in
            var sources = sequence.makeIterator()
            var ending = Event<Element>.completed
            let succession = Succession(sink) {
                let source = sources.next()
                if source == nil { sink.forward(ending) }
                return source
            } onStop: { succession, event in
                ending = event
                if event.isCompleted { sink.forward(event) } else { succession.advance() }
            }
            succession.advance()
            return succession.subscription
        }
    }

    /// Hands the errors to `handler`, and subscribes again whenever the sequence it returns sends an element.
    /// When that sequence ends, so does this one. An error of another type than `Failure` is not retried.
    public func retry<Trigger: ObservableType, Failure: Error>(
        when handler: @escaping (Observable<Failure>) -> Trigger
    ) -> Observable<Element> {
        retrying(handler)
    }

    /// Hands the errors to `handler`, and subscribes again whenever the sequence it returns sends an element.
    /// When that sequence ends, so does this one.
    public func retry<Trigger: ObservableType>(
        when handler: @escaping (Observable<any Error>) -> Trigger
    ) -> Observable<Element> {
        retrying(handler)
    }

    private func retrying<Failure>(_ handler: @escaping (Observable<Failure>) -> some ObservableType) -> Observable<
        Element
    > {
        let source = asObservable()
        return .producer { sink in
            let errors = PublishSubject<Failure>()
            let triggers = PublishSubject<Void>()
            let wait = SerialDisposable()
            let succession = Succession(sink) {
                source
            } onStop: { succession, event in
                guard let error = event.error, let failure = error as? Failure else { return sink.forward(event) }
                succession.subscription.clear()
                wait.replace {
                    sink.follow(triggers) { _ in
                        wait.clear()
                        succession.advance()
                    }
                }
                errors.onNext(failure)
            }
            // One subscription for all errors, so that the handler can count them, and its ending is remembered.
            let handling = sink.subscribe(to: handler(errors).map { _ in }, triggers.on)
            succession.advance()
            return Disposables.create(succession.subscription, wait, handling)
        }
    }
}
