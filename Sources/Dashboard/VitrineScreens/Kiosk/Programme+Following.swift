import VitrineBoards
import VitrineFlow
import VitrineRx
import VitrineSupport

extension Programme {
    /// The same as time passes, with an item for each value of an `each`. Values are fetched only while their item
    /// is due, or is about to be.
    func following(_ outline: Wall.Outline, clock: Clock) -> Observable<Programme> {
        let due = Observable.combineLatest(
            playlist.dueItems(clock: clock), playlist.dueItems(clock: clock, ahead: PlayerViewModel.loadingTime)
        ) { Set($0 + $1) }
        let changes = playlist.items.enumerated().filter { $1.each != nil }.map { index, item in
            due.map { $0.contains(index) }.distinctUntilChanged().flatMapLatest {
                $0 ? outline.optionChanges(of: item) : .empty()
            }
        }
        return Observable.merge(changes).startWith(()).map { expanded(in: outline) }
    }
}

extension Playlist {
    /// Their places, now and as their hours begin and end.
    func dueItems(clock: Clock, ahead: Duration = .zero) -> Observable<[Int]> {
        clock.following { now in
            let time = now + ahead.milliseconds
            return (due(at: time), nextChange(after: time).map { $0 - ahead.milliseconds })
        }
    }
}

extension Clock {
    /// A wall clock may be set, so no wait on its word is longer than this.
    private static let longestWait = Duration.seconds(60)

    /// Asks now, and again at each time that the answer names. It reads the wall clock anew each time and waits on the
    /// steady one, so a jump of the first cannot freeze it.
    func following<Value: Equatable>(_ ask: @escaping (Timestamp) -> (Value, until: Timestamp?)) -> Observable<Value> {
        Observable<Value>.create { observer in
            let timer = SerialDisposable()
            func look() {
                let time = now()
                let (value, until) = ask(time)
                if let until {
                    timer.disposable = scheduler.schedule(
                        after: min(.milliseconds(until - time), Self.longestWait), look)
                }
                observer.onNext(value)
            }
            look()
            return timer
        }
        .distinctUntilChanged()
    }
}
