extension ObservableType {
    /// Calls `subscribe` for each subscription. What it returns is disposed when that subscription ends.
    public static func create(_ subscribe: @escaping (AnyObserver<Element>) -> Disposable) -> Observable<Element> {
        .emitting({ subscribe(AnyObserver(eventHandler: $0)) }, as: { $0.forward($1) })
    }

    /// Calls `factory` for each subscription, and subscribes to what it returns.
    public static func deferred(_ factory: @escaping () throws -> Observable<Element>) -> Observable<Element> {
        Observable(.deferred(factory))
    }

    /// Makes a resource for each subscription, which is disposed when that ends, and a sequence that uses it.
    public static func using<Resource: Disposable>(
        _ resourceFactory: @escaping () throws -> Resource,
        observableFactory: @escaping (Resource) throws -> Observable<Element>
    ) -> Observable<Element> {
        .deferred {
            let resource = try resourceFactory()
            let source: Observable<Element>
            do { source = try observableFactory(resource) } catch { source = .error(error) }
            return .producer { Disposables.create($0.subscribe(to: source, $0.forward), resource) }
        }
    }

    /// Sends nothing and never ends.
    public static func never() -> Observable<Element> { Observable(.never) }

    /// Completes at once.
    public static func empty() -> Observable<Element> { .attaching { receiver, _ in receiver.stop(nil) } }

    /// Fails at once.
    public static func error(_ error: any Error) -> Observable<Element> {
        .attaching { receiver, _ in receiver.stop(error) }
    }

    /// Sends `element` and completes, at once.
    public static func just(_ element: Element) -> Observable<Element> {
        Just(element)
    }
}

extension Observable {
    /// Hands `subscribe` a function for its news, which any thread may call, and which `emit` turns into events.
    static func emitting<News>(
        _ subscribe: @escaping (@escaping (News) -> Void) -> Disposable,
        as emit: @escaping (Emitter<Element>, News) -> Void
    ) -> Observable {
        .attaching { receiver, _ in
            let emitter = Emitter(receiver)
            emitter.keep(subscribe(callableFromAnyThread { emit(emitter, $0) }))
        }
    }
}

private final class Just<Element>: Observable<Element> {
    private let element: Element

    init(_ element: Element) {
        self.element = element
        super.init(.just)
    }

    override func attach(_ receiver: Receiver<Element>, _: Trampoline?) {
        receiver.next(element)
        receiver.stop(nil)
    }
}
