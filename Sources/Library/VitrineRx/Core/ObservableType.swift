/// Something that can be seen as an observable, such as a `Driver` or a `Single`.
public protocol ObservableConvertibleType {
    /// The type of its elements.
    associatedtype Element

    /// The same sequence as a plain observable.
    func asObservable() -> Observable<Element>
}

/// A sequence that pushes its events to observers. The operators are extensions of this protocol.
public protocol ObservableType: ObservableConvertibleType {
    /// Sends events to `observer` until the sequence ends or the result is disposed.
    func subscribe<Observer: ObserverType>(_ observer: Observer) -> Disposable where Observer.Element == Element
}

extension ObservableType {
    /// The same sequence as a plain observable.
    public func asObservable() -> Observable<Element> {
        Observable.create { self.subscribe($0) }
    }

    /// Calls `on` with each event until the sequence ends or the result is disposed.
    public func subscribe(_ on: @escaping (Event<Element>) -> Void) -> Disposable {
        asObservable().start(EventSubscriber(on))
    }

    /// Calls a closure for each kind of event. `onDisposed` runs once, however the subscription ends.
    /// An error that no `onError` takes is printed.
    public func subscribe(
        onNext: ((Element) -> Void)? = nil,
        onError: ((any Error) -> Void)? = nil,
        onCompleted: (() -> Void)? = nil,
        onDisposed: (() -> Void)? = nil
    ) -> Disposable {
        let observable = onDisposed == nil ? asObservable() : self.do(onDispose: onDisposed)
        guard onError != nil || onCompleted != nil else {
            return observable.start(ElementSubscriber(onNext: onNext, onStop: nil))
        }
        return observable.start(
            ElementSubscriber(onNext: onNext) { error in
                if let error { (onError ?? reportUnhandled)(error) } else { onCompleted?() }
            })
    }

    /// Like `subscribe(onNext:onError:onCompleted:onDisposed:)`, but also hands each closure `object`.
    /// The object is held weakly, and nothing is called once it has gone.
    public func subscribe<Object: AnyObject>(
        with object: Object,
        onNext: ((Object, Element) -> Void)? = nil,
        onError: ((Object, any Error) -> Void)? = nil,
        onCompleted: ((Object) -> Void)? = nil,
        onDisposed: ((Object) -> Void)? = nil
    ) -> Disposable {
        subscribe(
            onNext: weakly(object, onNext), onError: weakly(object, onError),
            onCompleted: weakly(object, onCompleted), onDisposed: weakly(object, onDisposed))
    }
}

/// An error with nowhere to go is a mistake worth seeing, but not worth ending the process for.
package func reportUnhandled(_ error: any Error) {
    print("VitrineRx: unhandled error: \(error). Catch it, or subscribe with onError.")
}

/// Fixes `object` as the first argument of `body`, without keeping it alive.
func weakly<Object: AnyObject, Value>(_ object: Object, _ body: ((Object, Value) -> Void)?) -> ((Value) -> Void)? {
    guard let body else { return nil }
    return { [weak object] value in
        if let object { body(object, value) }
    }
}

/// Fixes `object` as the argument of `body`, without keeping it alive.
func weakly<Object: AnyObject>(_ object: Object, _ body: ((Object) -> Void)?) -> (() -> Void)? {
    guard let body else { return nil }
    return { [weak object] in
        if let object { body(object) }
    }
}
