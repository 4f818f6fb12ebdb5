import VitrineFlow
import VitrineHTTP
import VitrineJSON
import VitrineLoop
import VitrineRx
import VitrineStore

/// Which displays are connected, and what they show.
final class Presence {
    /// One connected page of a display.
    final class Screen {
        let tree: SceneTree
        var resolution: Resolution?

        init(tree: SceneTree) { self.tree = tree }
    }

    /// What is remembered of a display after it has gone.
    struct Sighting: Codable {
        let lastSeen: Timestamp
        let resolution: Resolution?
    }

    private static let collection = "sightings"
    /// How much of "last seen" a crash can lose.
    private static let savingInterval = RxTimeInterval.seconds(300)

    let changes = PublishRelay<Void>()

    private let store: any Store
    private let clock: Clock
    /// The newest is the one that counts: an older one may be a connection that has died unnoticed.
    private var screens: [String: [Screen]] = [:]

    init(store: any Store, clock: Clock) {
        self.store = store
        self.clock = clock
    }

    func screen(of id: String) -> Screen? { screens[id]?.last }

    func sighting(of id: String) -> Sighting? {
        let stored = try? store.records(in: Self.collection)[id]?.decode(Sighting.self)
        return screen(of: id).map { Sighting(lastSeen: clock.now(), resolution: $0.resolution ?? stored?.resolution) }
            ?? stored
    }

    /// Counts the display as online until the result is disposed.
    func attend(_ id: String, on screen: Screen) -> any Disposable {
        screens[id, default: []].append(screen)
        let saving = Observable<Int>.interval(Self.savingInterval, scheduler: clock.scheduler).startWith(0)
            .subscribe(onNext: { _ in self.save(id) })
        changes.accept(())
        return Disposables.create { [self] in
            saving.dispose()
            guard screens[id] != nil else { return }
            save(id)
            screens[id]?.removeAll { $0 === screen }
            changes.accept(())
        }
    }

    func forget(_ id: String) {
        screens[id] = nil
        write(nil, for: id)
    }

    private func save(_ id: String) { write(try? JSON(encoding: sighting(of: id)), for: id) }

    /// A screen plays whether or not this can be stored; the store logs its own failures.
    private func write(_ record: JSON?, for id: String) {
        _ = store.setRecord(record, for: id, in: Self.collection).subscribe(
            onSuccess: changes.accept, onFailure: { _ in })
    }
}

/// A screen's size in CSS pixels, and how many of its own pixels make one of those.
struct Resolution: Codable, Equatable {
    let width: Int
    let height: Int
    let scale: Double

    init(_ json: JSON) throws {
        (width, height, scale) = (json["width"]?.int ?? 0, json["height"]?.int ?? 0, json["scale"]?.double ?? 1)
        guard [width, height].allSatisfy((1...32_768).contains), (0.1...16).contains(scale) else {
            throw HTTPError(400, "expected {\"width\", \"height\"} in pixels")
        }
    }
}
