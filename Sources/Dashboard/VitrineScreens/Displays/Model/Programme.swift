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
        let route: Route
        let index: Int
        let start: Timestamp
        /// When something else is due. Nil while paused, and on a playlist of one.
        let end: Timestamp?
        /// What is due then.
        let next: Route?
        let isPaused: Bool
    }

    var playlist: Playlist
    var hold: Hold?

    func showing(at time: Timestamp) -> Showing {
        if let hold, hold.end.map({ $0 > time }) ?? true {
            return Showing(
                route: hold.route, index: hold.index, start: hold.start, end: hold.end,
                next: hold.end.map { playlist.turn(at: $0).route }, isPaused: hold.end == nil)
        }
        let turn = playlist.turn(at: time)
        guard playlist.items.count > 1 else {
            return Showing(route: turn.route, index: 0, start: 0, end: nil, next: nil, isPaused: false)
        }
        return Showing(
            route: turn.route, index: turn.index, start: turn.start, end: turn.end,
            next: playlist.turn(at: turn.end).route, isPaused: false)
    }

    func hold(on route: Route? = nil, at time: Timestamp, for duration: Duration? = nil) -> Hold {
        let current = showing(at: time)
        return Hold(
            route: route ?? current.route, index: current.index, start: time,
            end: duration.map { time + $0.milliseconds })
    }

    /// Moves on now. Unless it is paused, the screen is back in step with the others at the end of their next turn.
    func skipping(_ steps: Int, at time: Timestamp) -> Hold {
        let current = showing(at: time)
        let index = playlist.index(steps, after: current.index)
        let rejoin = playlist.turn(at: playlist.turn(at: time).end).end
        return Hold(route: playlist.items[index].route, index: index, start: time, end: current.isPaused ? nil : rejoin)
    }
}
