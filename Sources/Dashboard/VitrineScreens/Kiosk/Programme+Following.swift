import VitrineBoards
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
