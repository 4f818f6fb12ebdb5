package typealias Handler<Element> = (Event<Element>) -> Void

/// A sequence that pushes its events to observers. Nothing happens until something subscribes.
///
/// Make one with `create`, `just`, `from` or a subject, and use it from one thread only.
public class Observable<Element>: ObservableType {
    /// What a subscription does.
    enum Recipe {
        case never
        /// Deals with the observer itself, which costs no `Sink`.
        case direct((Trampoline?, @escaping Handler<Element>) -> Disposable)
        /// Sends events to a sink, which ends the subscription with the sequence.
        case producer((Sink<Element>) -> Disposable)
        /// The last two are data, so that any nesting of them can be walked without recursion.
        case concatenation([Observable])
        case deferred(() throws -> Observable)
    }

    private(set) final var recipe: Recipe

    init(_ recipe: Recipe) { self.recipe = recipe }

    /// Takes nested concatenations apart in a loop: releasing a long chain link by link would overflow the stack.
    deinit {
        guard case .concatenation(var parts) = recipe else { return }
        recipe = .never
        while var part = parts.popLast() {
            guard isKnownUniquelyReferenced(&part), case .concatenation(let nested) = part.recipe else { continue }
            parts += nested
            part.recipe = .never
        }
    }

    /// Sends events to `observer` until the sequence ends or the result is disposed.
    public final func subscribe<Observer: ObserverType>(_ observer: Observer) -> Disposable
    where Observer.Element == Element {
        attach(nil, observer.on)
    }

    /// This observable, without whatever else its class offers.
    public final func asObservable() -> Observable<Element> { self }

    /// Whether it is `never()`, to which there is no need to subscribe.
    package final var isNever: Bool {
        if case .never = recipe { true } else { false }
    }

    /// Subscribes on behalf of the subscription that `trampoline` serves, or of a new one.
    final func attach(_ trampoline: Trampoline?, _ observer: @escaping Handler<Element>) -> Disposable {
        switch recipe {
        case .never: Disposables.create()
        case .direct(let subscribe): subscribe(trampoline, observer)
        case .producer(let produce): Sink(trampoline, observer).run(produce)
        case .concatenation, .deferred: Sink(trampoline, observer).run { $0.concatenate(self) }
        }
    }

    static func producer(_ produce: @escaping (Sink<Element>) -> Disposable) -> Observable {
        Observable(.producer(produce))
    }
}
