import VitrineRx

extension Navigating {
    /// Runs `work` on the loop, and cancels it when this coordinator ends. An error that it throws is printed.
    public func task(_ work: nonisolated(nonsending) @escaping () async throws -> Void) {
        Completable.create(work: work).subscribe().disposed(by: disposeBag)
    }

    /// Starts `child` and waits for its result, which is nil if it ends without one, as on Back.
    ///
    /// Cancelling the task ends the child, and throws.
    public nonisolated(nonsending) func result<ChildResult>(of child: Coordinator<ChildResult>) async throws
        -> ChildResult?
    {
        let outcome = Observable<ChildResult>.deferred { [self] in
            let reprieve = navigator.putOffAbandonment()
            return navigator.run(child) { $0.place }.do(onDispose: { endAfterWaitingTask(reprieve) })
        }
        return try await outcome.asMaybe().value
    }
}

/// A task that begins now takes its turn after the one that the child's end has just woken, which may show the next.
private func endAfterWaitingTask(_ reprieve: any Disposable) {
    _ = Completable.create { reprieve.dispose() }.subscribe()
}

extension Scene: HasDisposeBag {
    /// Runs `work` on the loop, and cancels it when this scene leaves the screen or, if it is shared, is released.
    /// An error that it throws is printed.
    public func task(_ work: nonisolated(nonsending) @escaping () async throws -> Void) {
        let bag = tasks ?? DisposeBag()
        tasks = bag
        Completable.create(work: work).subscribe().disposed(by: bag)
    }
}
