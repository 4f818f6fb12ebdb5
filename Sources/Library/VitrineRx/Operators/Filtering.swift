extension ObservableType {
    /// Keeps the elements that satisfy `predicate`.
    public func filter(_ predicate: @escaping (Element) throws -> Bool) -> Observable<Element> {
        let source = asObservable()
        return .attaching { source.attach(FilterStage($0, predicate), $1) }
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

    /// Sends the only element that satisfies `predicate`. Fails with an `RxError` if there is none, or a second.
    public func single(_ predicate: @escaping (Element) throws -> Bool) -> Observable<Element> {
        filter(predicate).single()
    }

    /// Sends the only element. Fails with an `RxError` if there is none, or a second.
    public func single() -> Observable<Element> {
        keeping {
            var isSpent = false
            return { _ in
                guard !isSpent else { throw RxError.moreThanOneElement }
                isSpent = true
                return true
            }
        }.ifEmpty(switchTo: .error(RxError.noElements))
    }

    /// Filters with a predicate made for each subscription, which may therefore keep state.
    func keeping(_ makePredicate: @escaping () -> (Element) throws -> Bool) -> Observable<Element> {
        let source = asObservable()
        return .attaching { source.attach(FilterStage($0, makePredicate()), $1) }
    }
}
