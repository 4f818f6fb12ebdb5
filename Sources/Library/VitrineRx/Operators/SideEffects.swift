extension ObservableType {
    /// Runs closures as events pass and as the subscription begins and ends. Those named `on…` run before the
    /// event is passed on, those named `after…` afterwards. One that throws fails the sequence.
    public func `do`(
        onNext: ((Element) throws -> Void)? = nil,
        afterNext: ((Element) throws -> Void)? = nil,
        onError: ((any Error) throws -> Void)? = nil,
        afterError: ((any Error) throws -> Void)? = nil,
        onCompleted: (() throws -> Void)? = nil,
        afterCompleted: (() throws -> Void)? = nil,
        onSubscribe: (() -> Void)? = nil,
        onSubscribed: (() -> Void)? = nil,
        onDispose: (() -> Void)? = nil
    ) -> Observable<Element> {
        let source = asObservable()
        let before = Effects(next: onNext, error: onError, completed: onCompleted)
        let after = Effects(next: afterNext, error: afterError, completed: afterCompleted)
        return .producer { sink in
            onSubscribe?()
            let subscription = sink.subscribe(to: source) { event in
                sink.attempt {
                    try before.run(for: event)
                    try sink.forward(event) { try after.run(for: event) }
                }
            }
            onSubscribed?()
            return onDispose.map { Disposables.create(subscription, Disposables.create(with: $0)) } ?? subscription
        }
    }
}

private final class Effects<Element> {
    private let next: ((Element) throws -> Void)?
    private let error: ((any Error) throws -> Void)?
    private let completed: (() throws -> Void)?

    init(next: ((Element) throws -> Void)?, error: ((any Error) throws -> Void)?, completed: (() throws -> Void)?) {
        self.next = next
        self.error = error
        self.completed = completed
    }

    func run(for event: Event<Element>) throws {
        switch event {
        case .next(let element): try next?(element)
        case .error(let failure): try error?(failure)
        case .completed: try completed?()
        }
    }
}
