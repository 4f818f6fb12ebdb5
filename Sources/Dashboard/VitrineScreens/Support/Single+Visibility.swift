import VitrineRx

extension Single {
    /// Waits until someone looks. If they look away first, the work is cancelled, and starts again on their return.
    package func running(while isVisible: Driver<Bool>) -> Observable<Element> {
        isVisible.asObservable().distinctUntilChanged().flatMapLatest { $0 ? asObservable() : .empty() }.take(1)
    }
}
