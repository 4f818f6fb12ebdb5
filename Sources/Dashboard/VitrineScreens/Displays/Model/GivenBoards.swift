import VitrineAccess
import VitrineBoards
import VitrineRx
import VitrineSupport

/// Tells the gate which boards admins have given to each display, as records, playlists and the time change.
final class GivenBoards {
    private let wall: Wall
    private let gate: Gate
    private let clock: Clock
    /// For each display that has been given a board for a while.
    private var expiries: [String: DisposeBag] = [:]

    init(wall: Wall, gate: Gate, clock: Clock) { (self.wall, self.gate, self.clock) = (wall, gate, clock) }

    /// By id. Nil stands for one that has been revoked.
    func review(_ displays: [String: Display?]) {
        let now = clock.now()
        for (id, display) in displays {
            expiries[id] = display?.endOfGift(after: now).map { end in
                // The wall clock may be set, so a long wait is taken in parts.
                let wait = Duration.milliseconds(min(end - now, 60_000))
                return DisposeBag(
                    disposing: clock.scheduler.schedule(after: wait) { [weak self] in self?.review([id: display]) })
            }
        }
        gate.give(displays.mapValues { $0?.givenBoards(in: wall.outline.value, at: now) ?? [] })
    }
}
