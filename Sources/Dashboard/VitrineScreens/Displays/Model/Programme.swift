import VitrineBoards
import VitrineFlow
import VitrineSupport

/// What a screen has been told to show: its playlist, and any departure from it.
struct Programme: Equatable {
    /// One route, shown in place of the rotation.
    struct Hold: Equatable {
        let route: Route
        /// Where in the playlist "next" counts from.
        let index: Int
        let start: Timestamp
        /// Nil until someone resumes.
        let end: Timestamp?
    }

    /// What is on at one moment.
    struct Showing: Equatable {
        /// Nil while nothing is due.
        var route: Route?
        var index = 0
        var start: Timestamp = 0
        /// When its turn is over. Nil while paused, and while no other item is due.
        var end: Timestamp?
        var isPaused = false
        /// When it has to be asked for again, which is also as any item's hours begin or end.
        var until: Timestamp?
        /// What is on then.
        var next: Route?
    }

    var playlist: Playlist
    var hold: Hold?

    /// With an item for each value that an `each` has now.
    func expanded(in outline: Wall.Outline) -> Programme { Programme(playlist: outline.expanded(playlist), hold: hold) }

    func showing(at time: Timestamp) -> Showing {
        var showing = plainShowing(at: time)
        showing.until = [showing.end, playlist.nextChange(after: time)].compactMap(\.self).min()
        showing.next = showing.until.flatMap { plainShowing(at: $0).route }
        return showing
    }

    /// Without a route it stays on what is showing or, in the dark, takes the first item.
    func hold(on route: Route? = nil, at time: Timestamp, for duration: Duration? = nil) -> Hold {
        let current = plainShowing(at: time)
        return Hold(
            route: route ?? current.route ?? playlist.items[0].route, index: current.index, start: time,
            end: duration.map { time + $0.milliseconds })
    }

    /// Moves on now. Unless it is paused, the screen is back in step with the others at the end of their next turn.
    func skipping(_ steps: Int, at time: Timestamp) -> Hold {
        let current = plainShowing(at: time)
        let index = playlist.index(steps, after: current.index, at: time)
        let end = playlist.turn(at: time)?.end
        let rejoin = end.flatMap { playlist.turn(at: $0)?.end } ?? end ?? time
        return Hold(route: playlist.items[index].route, index: index, start: time, end: current.isPaused ? nil : rejoin)
    }

    private func plainShowing(at time: Timestamp) -> Showing {
        let turn = playlist.turn(at: time)
        if let hold, hold.end.map({ $0 > time }) ?? (turn != nil || isOfThisNight(hold, at: time)) {
            return Showing(
                route: hold.route, index: hold.index, start: hold.start, end: hold.end, isPaused: hold.end == nil)
        }
        return turn.map { Showing(route: $0.route, index: $0.index, start: $0.start, end: $0.end) } ?? Showing()
    }

    /// A screen that was left paused on Friday must not shine all weekend, but one that is woken stays awake.
    private func isOfThisNight(_ hold: Hold, at time: Timestamp) -> Bool {
        let longestNight = 400 * 86_400_000
        return playlist.firstDue(in: min(max(hold.start, time - longestNight), time)...time) == nil
    }
}
