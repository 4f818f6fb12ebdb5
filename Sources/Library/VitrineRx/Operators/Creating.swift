extension ObservableType {
    /// Calls `subscribe` for each subscription. What it returns is disposed when that subscription ends.
    public static func create(_ subscribe: @escaping (AnyObserver<Element>) -> Disposable) -> Observable<Element> {
        .producer { subscribe(AnyObserver(eventHandler: $0.forward)) }
    }

    /// Calls `factory` for each subscription, and subscribes to what it returns.
    public static func deferred(_ factory: @escaping () throws -> Observable<Element>) -> Observable<Element> {
        Observable(.deferred(factory))
    }

    /// Sends nothing and never ends.
    public static func never() -> Observable<Element> { Observable(.never) }

    /// Completes at once.
    public static func empty() -> Observable<Element> { immediate { $0(.completed) } }

    /// Fails at once.
    public static func error(_ error: any Error) -> Observable<Element> { immediate { $0(.error(error)) } }

    /// Sends `element` and completes, at once.
    public static func just(_ element: Element) -> Observable<Element> {
        immediate { observer in
            observer(.next(element))
            observer(.completed)
        }
    }

    /// Sends `elements` and completes.
    public static func of(_ elements: Element...) -> Observable<Element> { from(elements) }

    /// Sends the elements of `array` and completes.
    public static func from(_ array: [Element]) -> Observable<Element> { iterating(array) }

    /// Sends the elements of `sequence`, which may be endless, and completes.
    public static func from(_ sequence: some Sequence<Element>) -> Observable<Element> { iterating(sequence) }

    /// Sends the value of `optional`, if it has one, and completes.
    public static func from(optional: Element?) -> Observable<Element> { optional.map(just) ?? empty() }

    private static func immediate(_ send: @escaping (Handler<Element>) -> Void) -> Observable<Element> {
        Observable(
            .direct { _, observer in
                send(observer)
                return Disposables.create()
            })
    }

    private static func iterating(_ sequence: some Sequence<Element>) -> Observable<Element> {
        .producer { sink in
            var iterator = sequence.makeIterator()
            func step() {
                guard !sink.isDisposed else { return }
                guard let element = iterator.next() else { return sink.forward(.completed) }
                sink.forward(.next(element))
                sink.trampoline.enqueue(step)
            }
            sink.trampoline.enqueue(step)
            return Disposables.create()
        }
    }
}

extension ObservableType where Element: FixedWidthInteger {
    /// Sends `count` consecutive integers from `start` and completes.
    public static func range(start: Element, count: Element) -> Observable<Element> {
        from((0..<max(count, 0)).lazy.map { start &+ $0 })
    }
}
