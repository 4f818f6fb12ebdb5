/// How long `share` remembers elements and endings.
public enum SubjectLifetimeScope: Sendable {
    /// Until the source ends or the last observer leaves. The next observer starts afresh.
    case whileConnected
    /// For good: later observers get the replay, and the ending if there was one.
    case forever
}

extension ObservableType {
    /// Lets all observers share one subscription, made for the first and disposed after the last.
    /// Each new observer first gets up to `replay` of the latest elements.
    public func share(replay: Int = 0, scope: SubjectLifetimeScope = .whileConnected) -> Observable<Element> {
        switch scope {
        case .whileConnected: asObservable().sharedWhileConnected(replay: replay)
        case .forever: asObservable().sharedForever(replay: replay)
        }
    }
}

/// The observers and replay of the one subscription that is in place, if any is.
private final class Shared<Element> {
    var current: Multicast<Element>?
}

extension Observable {
    fileprivate func sharedWhileConnected(replay: Int) -> Observable {
        let shared = Shared<Element>()
        return Observable(
            .direct { trampoline, observer in
                if let current = shared.current { return current.join(observer) }
                let multicast = Multicast<Element>(bufferSize: replay, order: .reusingFirstPlace)
                shared.current = multicast
                let membership = multicast.join(observer)
                let connection = self.attach(trampoline) { event in
                    guard shared.current === multicast else { return }
                    if event.isStopEvent { shared.current = nil }
                    multicast.on(event)
                }
                // Weak, so that observers of a source that has been released are released too.
                multicast.observers.onDeserted = { [weak shared] in
                    shared?.current = nil
                    connection.dispose()
                }
                return membership
            })
    }

    fileprivate func sharedForever(replay: Int) -> Observable {
        let multicast = Multicast<Element>(bufferSize: replay, order: .reusingFirstPlace)
        var connection: Subscriber<Element>?
        var observerCount = 0
        return .producer { sink in
            let membership = multicast.catchUp(sink.forward)
            guard !sink.isDisposed else { return membership }
            observerCount += 1
            if observerCount == 1 {
                let subscriber = Subscriber<Element> { event in
                    if event.isStopEvent { connection.take()?.dispose() }
                    multicast.on(event)
                }
                connection = subscriber
                subscriber.hold(sink.subscribe(to: self, subscriber.forward))
            }
            return Disposables.create {
                membership.dispose()
                observerCount -= 1
                if observerCount == 0 { connection.take()?.dispose() }
            }
        }
    }
}
