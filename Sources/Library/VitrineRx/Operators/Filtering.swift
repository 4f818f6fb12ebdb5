/// Whether the element that ends a `take` is still sent.
public enum TakeBehavior: Sendable {
    /// It is sent.
    case inclusive
    /// It is dropped.
    case exclusive
}

extension ObservableType {
    /// Keeps the elements that satisfy `predicate`.
    public func filter(_ predicate: @escaping (Element) throws -> Bool) -> Observable<Element> {
        keeping { predicate }
    }

    /// Drops all elements, leaving only the ending.
    public func ignoreElements() -> Observable<Never> {
        let source = asObservable()
        return .producer { $0.follow(source) { _ in } }
    }

    /// Drops each element whose key `comparer` finds equal to that of the last one sent.
    public func distinctUntilChanged<Key>(
        _ keySelector: @escaping (Element) throws -> Key, comparer: @escaping (Key, Key) throws -> Bool
    ) -> Observable<Element> {
        keeping {
            var last: Key?
            return { element in
                let key = try keySelector(element)
                if let last, try comparer(last, key) { return false }
                last = .some(key)
                return true
            }
        }
    }

    /// Drops each element whose key equals that of the last one sent.
    public func distinctUntilChanged<Key: Equatable>(
        _ keySelector: @escaping (Element) throws -> Key
    ) -> Observable<Element> {
        distinctUntilChanged(keySelector, comparer: ==)
    }

    /// Drops each element that `comparer` finds equal to the last one sent.
    public func distinctUntilChanged(_ comparer: @escaping (Element, Element) throws -> Bool) -> Observable<Element> {
        distinctUntilChanged({ $0 }, comparer: comparer)
    }

    /// Drops each element whose property at `keyPath` equals that of the last one sent.
    public func distinctUntilChanged<Key: Equatable>(at keyPath: KeyPath<Element, Key>) -> Observable<Element> {
        distinctUntilChanged { $0[keyPath: keyPath] }
    }

    /// Drops each element that equals the last one sent.
    public func distinctUntilChanged() -> Observable<Element> where Element: Equatable {
        distinctUntilChanged({ $0 }, comparer: ==)
    }

    /// Sends the first `count` elements and completes.
    public func take(_ count: Int) -> Observable<Element> {
        guard count > 0 else { return .empty() }
        let source = asObservable()
        return .producer { sink in
            var remaining = count
            return sink.follow(source) { element in
                guard remaining > 0 else { return }
                remaining -= 1
                sink.forward(.next(element))
                if remaining == 0 { sink.forward(.completed) }
            }
        }
    }

    /// Completes at the first element that satisfies `predicate`.
    public func take(
        until predicate: @escaping (Element) throws -> Bool, behavior: TakeBehavior = .exclusive
    ) -> Observable<Element> {
        let source = asObservable()
        return .producer { sink in
            var isOver = false
            return sink.follow(source) { element in
                guard !isOver else { return }
                guard try predicate(element) else { return sink.forward(.next(element)) }
                isOver = true
                if behavior == .inclusive { sink.forward(.next(element)) }
                sink.forward(.completed)
            }
        }
    }

    /// Completes at the first element that does not satisfy `predicate`.
    public func take(
        while predicate: @escaping (Element) throws -> Bool, behavior: TakeBehavior = .exclusive
    ) -> Observable<Element> {
        take(until: { try !predicate($0) }, behavior: behavior)
    }

    /// Completes when `other` sends an element.
    public func take(until other: some ObservableType) -> Observable<Element> {
        let (source, other) = (asObservable(), other.asObservable())
        return .producer { sink in
            let trigger = sink.consult(other) { _ in sink.forward(.completed) }
            return Disposables.create(sink.subscribe(to: source, sink.forward), trigger)
        }
    }

    /// Drops the first `count` elements.
    public func skip(_ count: Int) -> Observable<Element> {
        keeping {
            var remaining = count
            return { _ in
                guard remaining > 0 else { return true }
                remaining -= 1
                return false
            }
        }
    }

    /// Drops elements until one does not satisfy `predicate`.
    public func skip(while predicate: @escaping (Element) throws -> Bool) -> Observable<Element> {
        keeping {
            var isOpen = false
            return { element in
                if !isOpen { isOpen = try !predicate(element) }
                return isOpen
            }
        }
    }

    /// Drops events until `other` sends an element. Errors always pass; an earlier completion does not.
    public func skip(until other: some ObservableType) -> Observable<Element> {
        let (source, other) = (asObservable(), other.asObservable().take(1))
        return .producer { sink in
            var isOpen = false
            let subscription = sink.subscribe(to: source) { event in
                if isOpen || event.error != nil {
                    sink.forward(event)
                } else if event.isCompleted {
                    sink.dispose()
                }
            }
            return Disposables.create(subscription, sink.consult(other) { _ in isOpen = true })
        }
    }

    /// Filters with a predicate made for each subscription, which may therefore keep state.
    private func keeping(_ makePredicate: @escaping () -> (Element) throws -> Bool) -> Observable<Element> {
        let source = asObservable()
        return .producer { sink in
            let predicate = makePredicate()
            return sink.follow(source) { element in
                if try predicate(element) { sink.forward(.next(element)) }
            }
        }
    }
}
