extension Single {
    /// Runs `work` on the loop for each subscription. Disposal cancels it.
    ///
    ///     Single.create { try await service.notes() }
    @_disfavoredOverload
    public static func create(
        priority: TaskPriority? = nil, work: nonisolated(nonsending) @escaping () async throws -> Element
    ) -> Single {
        Single(raw: .running(priority) { if !$0.hasEnded { $0.send(try await work()) } })
    }
}

extension Maybe {
    /// Runs `work` on the loop for each subscription, and completes without an element if it gives nil.
    /// Disposal cancels it.
    @_disfavoredOverload
    public static func create(
        priority: TaskPriority? = nil, work: nonisolated(nonsending) @escaping () async throws -> Element?
    ) -> Maybe {
        Single.create(priority: priority, work: work).compactMap { $0 }
    }
}

extension Completable {
    /// Runs `work` on the loop for each subscription. Disposal cancels it.
    @_disfavoredOverload
    public static func create(
        priority: TaskPriority? = nil, work: nonisolated(nonsending) @escaping () async throws -> Void
    ) -> Completable {
        Single.create(priority: priority, work: work).asCompletable()
    }
}

extension AsyncSequence {
    /// Iterates this sequence on the loop for each subscription. Disposal cancels that.
    public func asObservable(priority: TaskPriority? = nil) -> Observable<Element> {
        .running(priority) { emitter in
            for try await element in self {
                // Not every sequence ends when its task is cancelled.
                guard !emitter.hasEnded else { return }
                emitter.send(element)
            }
        }
    }
}

extension Action {
    /// An action that runs `work` on the loop, and has its result as the element. Releasing the action cancels it.
    @_disfavoredOverload
    public convenience init(
        enabledIf: Observable<Bool> = .just(true),
        work: nonisolated(nonsending) @escaping (Input) async throws -> Element
    ) {
        self.init(enabledIf: enabledIf, workFactory: { input in Single.create { try await work(input) } })
    }
}

extension Observable {
    /// Ends as `work` does.
    fileprivate static func running(
        _ priority: TaskPriority?, _ work: nonisolated(nonsending) @escaping (Emitter<Element>) async throws -> Void
    ) -> Observable {
        .attaching { receiver, _ in
            let emitter = Emitter(receiver)
            emitter.keep(
                Home().start(priority: priority) {
                    do {
                        try await work(emitter)
                        emitter.end()
                    } catch {
                        emitter.end(error)
                    }
                })
        }
    }
}
