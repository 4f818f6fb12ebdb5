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
        /// Whether an admin has named that route, and so given the display its board. Nil means no.
        var isGiven: Bool?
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

    /// Those that an admin has named: in its playlist, or to be shown just now. `all` names none.
    func givenBoards(in whole: Wall.Outline, at now: Timestamp) -> Set<String> {
        let assigned = playlist == Playlist.everyBoard ? nil : whole.playlist(named: playlist)?.items.map(\.route)
        let shown = gift(at: now).flatMap { Route(parsing: $0.route) }
        return Set(((assigned ?? []) + [shown].compactMap(\.self)).compactMap { Destination($0).boardID })
    }

    func endOfGift(after now: Timestamp) -> Timestamp? { gift(at: now)?.end }

    private func gift(at now: Timestamp) -> Hold? {
        hold.flatMap { $0.isGiven == true && $0.end ?? .max > now ? $0 : nil }
    }

    /// `outline` is as this display sees it.
    package mutating func apply(_ command: DisplayCommand, in outline: Wall.Outline, at now: Timestamp) {
        let programme = programme(in: outline).expanded(in: outline)
        switch command {
        // Neither is a reason to light a dark screen, least of all when it is sent to every one.
        case .pause where programme.showing(at: now).route == nil, .next where programme.showing(at: now).route == nil:
            break
        case .rename(let new): name = new
        case .assign(let new): (playlist, hold) = (new, nil)
        case .show(let route, let duration):
            hold = Hold(programme.hold(on: route, at: now, for: duration), isGiven: true)
        case .pause: hold = Hold(programme.hold(at: now), isGiven: gift(at: now) != nil)
        case .next: hold = Hold(programme.skipping(1, at: now))
        case .resume: (hold, message) = (nil, nil)
        case .message(let text, let duration):
            message = text.isEmpty ? nil : Message(text: text, end: now + duration.milliseconds)
        case .reload: reloads &+= 1
        }
    }
}

extension Display.Hold {
    fileprivate init(_ hold: Programme.Hold, isGiven: Bool = false) {
        self.init(
            route: hold.route.description, index: hold.index, start: hold.start, end: hold.end,
            isGiven: isGiven ? true : nil)
    }
}
