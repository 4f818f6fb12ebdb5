/// Whether a paired screen is there when it should be.
package struct DisplayStanding: Equatable {
    package enum State {
        case online
        /// Offline in its hours but not yet for long, or since before this server started.
        case awaited
        case missing
        /// Offline, with nothing to play.
        case resting
        case neverSeen
    }

    package let name: String
    package let playlist: String
    package let state: State

    package init(name: String, playlist: String, state: State) {
        (self.name, self.playlist, self.state) = (name, playlist, state)
    }
}
