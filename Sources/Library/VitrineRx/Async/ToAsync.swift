extension PrimitiveSequenceType where Trait == SingleTrait {
    /// Subscribes on the loop, and waits for the outcome. Cancelling the task disposes, and throws.
    public nonisolated(nonsending) var value: Element {
        get async throws {
            guard let element = try await asObservable().lastValue() else { throw RxError.noElements }
            return element
        }
    }
}

extension PrimitiveSequenceType where Trait == MaybeTrait {
    /// Subscribes on the loop, and waits for the element or nil. Cancelling the task disposes, and throws.
    public nonisolated(nonsending) var value: Element? {
        get async throws { try await asObservable().lastValue() }
    }
}

extension PrimitiveSequenceType where Trait == CompletableTrait {
    /// Subscribes on the loop, and waits for the end. Cancelling the task disposes, and throws.
    public nonisolated(nonsending) var value: Void {
        get async throws { _ = try await asObservable().lastValue() }
    }
}

extension ObservableConvertibleType {
    /// Subscribes on the loop, and keeps the elements until they are read. Cancelling the task that reads them, or
    /// letting go of the stream, disposes; the first throws too.
    public var values: AsyncThrowingStream<Element, any Error> {
        AsyncThrowingStream { continuation in
            let stop = asObservable().subscribeAtHome { event in
                switch event {
                case .next(let element):
                    nonisolated(unsafe) let element = element
                    continuation.yield(element)
                case .error, .completed: continuation.finish(throwing: event.error)
                }
            }
            continuation.onTermination = { reason in
                stop()
                // Otherwise the reader would take its cancellation for the end of the sequence.
                if case .cancelled = reason { continuation.finish(throwing: CancellationError()) }
            }
        }
    }

    fileprivate var valuesWithoutError: AsyncStream<Element> {
        AsyncStream { continuation in
            let stop = asObservable().subscribeAtHome { event in
                guard case .next(let next) = event else { return continuation.finish() }
                nonisolated(unsafe) let element = next
                continuation.yield(element)
            }
            continuation.onTermination = { _ in stop() }
        }
    }
}

extension InfallibleType {
    /// Subscribes on the loop, and keeps the elements until they are read.
    public var values: AsyncStream<Element> { valuesWithoutError }
}

extension SharedSequenceConvertibleType {
    /// Subscribes on the loop, and keeps the elements until they are read.
    public var values: AsyncStream<Element> { valuesWithoutError }
}

extension SchedulerType {
    /// Waits for `duration` of this scheduler's time, which in a test is virtual. Throws if the task is cancelled.
    public nonisolated(nonsending) func sleep(for duration: Duration) async throws {
        try await Completable.create { finish in self.schedule(after: duration) { finish(.completed) } }.value
    }
}

extension Observable {
    fileprivate nonisolated(nonsending) func lastValue() async throws -> Element? {
        var last: Element?
        for try await element in values { last = element }

        return last
    }

    /// The result ends the subscription, from any thread.
    fileprivate func subscribeAtHome(_ handler: @escaping Handler<Element>) -> @Sendable () -> Void {
        let home = Home()
        nonisolated(unsafe) let subscription = SingleAssignmentDisposable()
        home.perform { [self] in
            if !subscription.isDisposed { subscription.setDisposable(subscribe(handler)) }
        }
        return { home.perform(subscription.dispose) }
    }
}
