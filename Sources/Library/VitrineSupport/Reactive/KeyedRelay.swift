import VitrineRx

/// Passes each value to the observers of its key alone, so that it costs the same however many other keys there are.
package final class KeyedRelay<Key: Hashable, Value> {
    private var subjects: [Key: PublishSubject<Value>] = [:]

    package init() {}

    package func accept(_ value: Value, for key: Key) { subjects[key]?.onNext(value) }

    package func values(for key: Key) -> Observable<Value> {
        .create { [self] observer in
            let subject = subjects[key] ?? PublishSubject()
            subjects[key] = subject
            let subscription = subject.subscribe(observer)
            return Disposables.create { [self] in
                subscription.dispose()
                if !subject.hasObservers { subjects[key] = nil }
            }
        }
    }
}
