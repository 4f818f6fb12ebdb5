import VitrineJSON
import VitrineRx

/// The key path of an Output, without its types.
struct OutputPath {
    let key: AnyKeyPath
    fileprivate let subscribe: (_ output: Any, _ receive: @escaping (Any) -> Void) -> (any Disposable)?

    init<Output, Value>(_ path: KeyPath<Output, Driver<Value>>) {
        key = path
        subscribe = { output, receive in (output as? Output)?[keyPath: path].drive(onNext: { receive(Box($0)) }) }
    }
}

/// Keeps an Output that is nil apart from one that has no value yet.
private struct Box<Value> {
    let value: Value

    init(_ value: Value) { self.value = value }
}

/// One screen's hold on its view model. Each Output is subscribed to once, however many views show it.
final class Bindings {
    let dates: DateCoding
    private let input: Any
    private let output: Any
    private var values: [AnyKeyPath: Any] = [:]
    private var followers: [AnyKeyPath: [() -> Void]] = [:]
    private var subscriptions: [any Disposable] = []
    private var completions: [AnyKeyPath: () -> Void] = [:]

    init(input: Any, output: Any, dates: DateCoding) { (self.input, self.output, self.dates) = (input, output, dates) }

    /// Nil until an Output that is followed has a value.
    func latest<Output, Value>(_ path: KeyPath<Output, Driver<Value>>) -> Value? {
        (values[path] as? Box<Value>)?.value
    }

    /// Calls `follower` after each later value of these Outputs.
    func follow(_ paths: [OutputPath], _ follower: @escaping () -> Void) {
        for path in paths {
            if followers[path.key] == nil {
                followers[path.key] = []
                let subscription = path.subscribe(output) { [self] value in
                    values[path.key] = value
                    for follower in followers[path.key] ?? [] { follower() }
                }
                if let subscription { subscriptions.append(subscription) }
            }
            followers[path.key]?.append(follower)
        }
    }

    /// What feeds an Input that was given as `.fromView`.
    func subject<Input, Value>(of path: KeyPath<Input, Signal<Value>>) -> PublishSubject<Value>? {
        guard let subject = (input as? Input)?[keyPath: path].asObservable() as? PublishSubject<Value> else {
            return nil
        }
        completions[path] = { subject.onCompleted() }
        return subject
    }

    /// Lets go of the followers, which hold this in turn, and completes the Inputs.
    func end() {
        let (subscriptions, completions) = (subscriptions, completions)
        (self.subscriptions, self.completions, followers) = ([], [:], [:])
        for subscription in subscriptions { subscription.dispose() }
        for complete in completions.values { complete() }
    }
}
