/// Whether the element that ends a `take` is still sent.
public enum TakeBehavior: Sendable {
    /// It is sent.
    case inclusive
    /// It is dropped.
    case exclusive
}

extension ObservableType {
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

    /// Sends the last `count` elements, on completion.
    public func takeLast(_ count: Int) -> Observable<Element> {
        fold(into: Queue<Element>()) { last, element in
            last.append(element)
            if last.count > count { _ = last.popFirst() }
        }.flatMap { last in Observable.empty().prepending(last.values) }
    }

    /// Sends the element at `index` and completes. Fails with `RxError.argumentOutOfRange` if there is none.
    public func element(at index: Int) -> Observable<Element> {
        skip(index).take(index < 0 ? 0 : 1).ifEmpty(switchTo: .error(RxError.argumentOutOfRange))
    }

    /// Completes when `duration` has passed.
    public func take(for duration: RxTimeInterval, scheduler: SchedulerType) -> Observable<Element> {
        take(until: Observable<Int>.timer(duration, scheduler: scheduler))
    }

    /// Drops the elements that come before `duration` has passed.
    public func skip(_ duration: RxTimeInterval, scheduler: SchedulerType) -> Observable<Element> {
        let source = asObservable()
        return .producer { sink in
            var isOpen = false
            let timer = scheduler.after(duration) { isOpen = true }
            return Disposables.create(timer, sink.follow(source) { if isOpen { sink.send($0) } })
        }
    }
}
