import VitrineFlow
import VitrineFormats
import VitrineSupport

/// Routes that a screen shows in turn. Its place follows from the time alone, so screens need not agree on anything
/// to turn together, and a restart loses nothing.
package struct Playlist: Equatable {
    package struct Item: Equatable {
        package var route: Route
        package let duration: Duration
        /// It is due in any of these, or always if there are none.
        var hours: [PlayingHours] = []
        /// The variable for each of whose values it is to be played. Nil once that has been done.
        package var each: String?
    }

    /// One showing of one item.
    package struct Turn: Equatable {
        package let index: Int
        package let route: Route
        package let start: Timestamp
        /// Nil while no other item is due.
        package let end: Timestamp?
    }

    package static let everyBoard = "all"
    static let usualDuration = Duration.seconds(30)

    /// Never empty.
    package let items: [Item]
    /// That of its items' hours.
    private var zone = Zone.utc

    package init(_ items: [Item]) {
        let pushed = Destination.board(BoardDefinition.pushedID)
        self.items = items.isEmpty ? [Item(route: pushed.route, duration: Self.usualDuration)] : items
    }

    package init(boards: [Route]) {
        self.init(boards.map { Item(route: $0, duration: Self.usualDuration) })
    }

    /// In the same zone.
    func with(_ items: [Item]) -> Playlist { Playlist(items).with(zone: zone) }

    func with(zone: Zone) -> Playlist {
        var playlist = self
        playlist.zone = zone
        return playlist
    }

    /// The places of the items whose hours hold `time`.
    package func due(at time: Timestamp) -> [Int] {
        // Copies of one item are neighbours, and there may be hundreds.
        var last: (hours: [PlayingHours], isDue: Bool) = ([], true)
        return items.indices.filter { index in
            let hours = items[index].hours
            if hours != last.hours {
                last = (
                    hours,
                    hours.isEmpty || hours.contains { $0.span(atOrAfter: time, in: zone)?.contains(time) == true }
                )
            }
            return last.isDue
        }
    }

    /// When other items may next be due. Nil if none has hours; a week on if none of those is near.
    package func nextChange(after time: Timestamp) -> Timestamp? {
        let hours = items.indices.filter { $0 == 0 || items[$0].hours != items[$0 - 1].hours }.flatMap {
            items[$0].hours
        }
        return hours.map { hours in
            let span = hours.span(atOrAfter: time, in: zone)
            return span.map { $0.contains(time) ? $0.upperBound : $0.lowerBound }
                ?? zone.day(at: time).adding(days: 6).start
        }
        .min()
    }

    /// The first moment in `times` at which any item is due.
    package func firstDue(in times: ClosedRange<Timestamp>) -> Timestamp? {
        sequence(first: times.lowerBound, next: nextChange).prefix(while: times.contains).first { !due(at: $0).isEmpty }
    }

    /// Nil if nothing is due.
    package func turn(at time: Timestamp) -> Turn? {
        let due = due(at: time)
        guard due.count > 1 else {
            return due.first.map { Turn(index: $0, route: items[$0].route, start: 0, end: nil) }
        }
        let cycle = due.reduce(0) { $0 + items[$1].duration.milliseconds }
        var start = time - (time % cycle + cycle) % cycle
        for index in due {
            let end = start + items[index].duration.milliseconds
            if end > time { return Turn(index: index, route: items[index].route, start: start, end: end) }
            start = end
        }
        return nil
    }

    /// The place `steps` items on from `index`, which may come from an older playlist, among those that are due.
    /// Where none is, all count.
    package func index(_ steps: Int, after index: Int, at time: Timestamp) -> Int {
        let due = due(at: time)
        let places = due.isEmpty ? Array(items.indices) : due
        let place = places.firstIndex { $0 >= index % items.count } ?? 0
        return places[((place + steps) % places.count + places.count) % places.count]
    }
}
