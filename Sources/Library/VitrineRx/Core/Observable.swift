package typealias Handler<Element> = (Event<Element>) -> Void

/// A sequence that pushes its events to observers. Nothing happens until something subscribes.
///
/// Make one with `create`, `just`, `from` or a subject. Subscribe and dispose on the loop; any thread may send.
public class Observable<Element>: ObservableType {
    /// What a subscription does.
    enum Recipe {
        case never
        /// A subclass overrides `attach`.
        case overridden
        /// Deals with the receiver itself.
        case direct((Receiver<Element>, Trampoline?) -> Void)
        /// Sends events to a sink, which ends the subscription with the sequence.
        case producer((Sink<Element>) -> Disposable)
        /// `just`, which cannot fail.
        case just
        /// The last two are data, so that any nesting of them can be walked without recursion.
        case concatenation(Concatenation<Element>)
        case deferred(() throws -> Observable)
    }

    final let recipe: Recipe

    init(_ recipe: Recipe) { self.recipe = recipe }

    /// Sends events to `observer` until the sequence ends or the result is disposed.
    public final func subscribe<Observer: ObserverType>(_ observer: Observer) -> Disposable
    where Observer.Element == Element {
        start(EventSubscriber(observer.on))
    }

    /// This observable, without whatever else its class offers.
    public final func asObservable() -> Observable<Element> { self }

    /// Whether it is `never()`, to which there is no need to subscribe.
    package final var isNever: Bool {
        if case .never = recipe { true } else { false }
    }

    /// Begins a subscription. If nothing more can come of it, the result keeps nothing alive.
    final func start(_ subscriber: Receiver<Element>) -> Disposable {
        attach(subscriber, nil)
        return subscriber.isDisposed || isNever ? Disposables.create() : subscriber
    }

    /// Joins `receiver` to a new chain, as part of the subscription that `trampoline` serves if there is one.
    func attach(_ receiver: Receiver<Element>, _ trampoline: Trampoline?) {
        switch recipe {
        case .never, .overridden, .just: break
        case .direct(let attach): attach(receiver, trampoline)
        case .producer(let produce): Sink(receiver, trampoline).run(produce)
        case .concatenation, .deferred: Sink(receiver, trampoline).run { $0.concatenate(self) }
        }
    }

    static func attaching(_ attach: @escaping (Receiver<Element>, Trampoline?) -> Void) -> Observable {
        Observable(.direct(attach))
    }

    static func producer(_ produce: @escaping (Sink<Element>) -> Disposable) -> Observable {
        Observable(.producer(produce))
    }
}
