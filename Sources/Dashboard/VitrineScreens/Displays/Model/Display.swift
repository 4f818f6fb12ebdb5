import VitrineBoards
import VitrineFlow
import VitrineSupport

/// A paired screen, and all that it has been told. It is stored, so it reaches a screen that was offline.
package struct Display: Codable, Equatable {
    struct Hold: Codable, Equatable {
        let route: String
        let index: Int
        let start: Timestamp
        let end: Timestamp?
    }

    struct Message: Codable, Equatable {
        let text: String
        let end: Timestamp
    }

    package let id: String
    package var name: String
    var playlist: String
    var hold: Hold?
    var message: Message?
    /// Its page reloads when this changes.
    package var reloads = 0

    /// A playlist that has left the file gives way to `all`, so that the screen does not go dark.
    func programme(in outline: Wall.Outline) -> Programme {
        Programme(
            playlist: outline.playlist(named: playlist) ?? outline.everyBoard,
            hold: hold.flatMap { hold in
                guard let route = Route(parsing: hold.route), outline.canPlay(Destination(route)) else { return nil }
                return Programme.Hold(route: route, index: max(hold.index, 0), start: hold.start, end: hold.end)
            })
    }

    package mutating func apply(_ command: DisplayCommand, in outline: Wall.Outline, at now: Timestamp) {
        let programme = programme(in: outline)
        switch command {
        case .rename(let new): name = new
        case .assign(let new): (playlist, hold) = (new, nil)
        case .show(let route, let duration): hold = Hold(programme.hold(on: route, at: now, for: duration))
        case .pause: hold = Hold(programme.hold(at: now))
        case .next: hold = Hold(programme.skipping(1, at: now))
        case .resume: (hold, message) = (nil, nil)
        case .message(let text, let duration):
            message = text.isEmpty ? nil : Message(text: text, end: now + duration.milliseconds)
        case .reload: reloads &+= 1
        }
    }
}

extension Display.Hold {
    fileprivate init(_ hold: Programme.Hold) {
        self.init(route: hold.route.description, index: hold.index, start: hold.start, end: hold.end)
    }
}
