import VitrineRx

extension Driver<Bool> {
    /// Subscribes to `work` only while this is true, so that nothing is computed or fetched for nobody.
    package func whileTrue<Value>(_ work: @escaping () -> Observable<Value>) -> Driver<Value> {
        asObservable().distinctUntilChanged().flatMapLatest { $0 ? work() : .empty() }
            .asDriver(onErrorDriveWith: .empty())
    }
}
