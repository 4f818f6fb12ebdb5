import VitrineAccess
import VitrineAlerts
import VitrineBoards
import VitrineFlow
import VitrineHTTP
import VitrineJSON
import VitrineLoop
import VitrineRx
import VitrineStore
import VitrineSupport

/// The paired screens. A command changes a display's record, and the screen follows its record.
package final class Displays {
    private static let collection = "displays"

    let pairingCodes: PairingCodes
    package let presence: Presence
    package let clock: Clock

    private let wall: Wall
    private let store: any Store
    private let gate: Gate
    private let given: GivenBoards
    private let takeovers: Takeovers
    private let queue = TurnQueue()
    private var byID: [String: Display]
    private let changed = PublishRelay<String>()
    private let changedByID = KeyedRelay<String, Void>()
    private let disposeBag = DisposeBag()

    package init(
        wall: Wall, store: any Store, gate: Gate, takeovers: Takeovers, peers: any Peers, clock: Clock
    ) {
        self.clock = clock
        self.wall = wall
        self.store = store
        self.gate = gate
        given = GivenBoards(wall: wall, gate: gate, clock: clock)
        self.takeovers = takeovers
        pairingCodes = PairingCodes(peers: peers, scheduler: clock.scheduler)
        presence = Presence(store: store, peers: peers, clock: clock)
        byID = store.records(in: Self.collection, as: Display.self)
        let edited = store.recordChanges(in: Self.collection)
            .do(onNext: { [weak self, given] id, record in
                let display = try? record?.decode(Display.self)
                self?.byID[id] = display
                given.review([id: display])
            })
        wall.outline.subscribe(with: self) { displays, _ in displays.given.review(displays.byID) }
            .disposed(by: disposeBag)
        Observable.merge(edited.map(\.key), presence.changes.asObservable())
            .subscribe(with: self) { displays, id in
                displays.changedByID.accept((), for: id)
                displays.changed.accept(id)
            }.disposed(by: disposeBag)
    }

    package var all: [Display] {
        byID.values.map { (name: $0.name.lowercased(), display: $0) }.sorted { $0.name < $1.name }.map(\.display)
    }

    package subscript(id: String) -> Display? { byID[id] }

    /// One display, at once and whenever its record or its presence changes, until it is revoked.
    package func follow(_ id: String) -> Observable<Display> {
        changedByID.values(for: id).startWith(()).map { self[id] }.take(while: { $0 != nil }).compactMap { $0 }
    }

    /// The display with that id or name.
    func find(_ name: String) -> Display? {
        self[name] ?? byID.values.first { [wanted = name.lowercased()] in $0.name.lowercased() == wanted }
    }

    /// The display with that id or name, or all for `*`.
    package func matching(_ name: String) throws(HTTPError) -> [Display] {
        if name == "*" { return all }
        guard let display = find(name) else {
            let advice =
                all.isEmpty
                ? "none is paired." : Suggestion.advice(for: name, among: all.map(\.name), called: "displays")
            throw HTTPError(404, "There is no display \(Suggestion.quoted(name)); \(advice)")
        }
        return [display]
    }

    func isTakenOver(_ display: Display) -> Bool {
        let wall = wall(of: display)
        return takeovers.alerts.value.contains {
            wall.shows($0) && $0.covers(wall.outline.playedName(of: display.playlist))
        }
    }

    func playlist(of display: Display) -> Playlist { display.programme(in: wall(of: display).outline).playlist }

    private func wall(of display: Display) -> VisibleWall {
        VisibleWall(wall, to: gate.clearance(ofDisplay: display.id))
    }

    package func report(on display: Display) -> DisplayReport {
        let (screen, sighting) = (presence.screen(of: display.id), presence.sighting(of: display.id))
        let now = clock.now()
        let wall = wall(of: display)
        let showing = display.programme(in: wall.outline).expanded(in: wall.outline).showing(at: now)
        // A dark kiosk has no route but its own.
        let route = screen.map(\.tree.shownRoute).map { Destination($0) == .kiosk ? nil : $0 } ?? showing.route
        let hasMessage = display.message.map { $0.end > now } ?? false
        return DisplayReport(
            id: display.id, name: display.name, isOnline: presence.isOnline(display.id), playlist: display.playlist,
            restrictedBoards: wall.restrictedBoards, route: route,
            cover: isTakenOver(display) ? .takeover : hasMessage ? .message : nil, isPaused: showing.isPaused,
            lastSeen: sighting?.lastSeen, resolution: sighting?.resolution)
    }

    /// Emits whenever a report may differ. What a screen shows changes with the clock, so that is also each second.
    var reportChanges: Observable<Void> {
        let seconds = Observable<Int>.interval(.seconds(1), scheduler: clock.scheduler).map { _ in }
        // A list of many takes a while to make, so those that come or go together make one.
        let changes = changed.flatMapFirst { [self] _ in byID.count > 20 ? clock.after(.milliseconds(250)) : .just(()) }
        return Observable.merge(changes, seconds).startWith(())
    }

    // MARK: Changes

    /// Reads a command, and checks it against what is on the wall.
    package func command(from json: JSON) -> Result<DisplayCommand, any Error> {
        Result { try DisplayCommand(json, in: wall.outline.value) }
    }

    package func add(_ form: DisplayForm, by admin: Author) -> Single<Display> {
        let adding = inTurn { [self] () -> Single<Display> in
            let display = Display(
                id: randomToken(bytes: 6), name: try requireFree(try DisplayCommand.name(form.name)),
                playlist: try DisplayCommand.playlist(form.playlist ?? Playlist.everyBoard, in: wall.outline.value))
            guard let code = form.code else { return save(display).map { display } }
            return pairingCodes.redeem(code).flatMap { [self] welcome in
                save(display).flatMap { welcome(display.id) }.map { display }.catch { [self] error in
                    remove(display).flatMap { .error(error) }
                }
            }
        }
        return admin.recording(adding) { Deed(.displayPaired, $0.name, detail: "Playlist \($0.playlist)") }
    }

    /// A command that could not be read fails in its turn, since a wrong name is reported before it.
    package func send(_ command: Result<DisplayCommand, any Error>, to name: String, by admin: Author) -> Single<Void> {
        inTurn { [self] in
            let displays = try matching(name)
            let command = try command.get()
            if case .rename(let new) = command {
                guard name != "*" else { throw HTTPError(400, "Rename one display at a time.") }
                try requireFree(new, except: displays.first)
            }
            let now = clock.now()
            let saving = Self.all(
                displays.map { display in
                    var changed = display
                    changed.apply(command, in: wall(of: display).outline, at: now)
                    return save(changed)
                })
            return admin.recording(saving) { Deed(.displayCommand, displays.names, detail: command.summary) }
        }
    }

    package func revoke(_ name: String, by admin: Author) -> Single<Void> {
        inTurn { [self] in
            let displays = try matching(name)
            return admin.recording(Self.all(displays.map(remove))) { Deed(.displayRevoked, displays.names) }
        }
    }

    /// A route that plays as this display with no cookie. It holds a new credential, which is known only now.
    package func makeStartRoute(for display: Display, by admin: Author) -> Single<Route> {
        inTurn { [self] in
            _ = try matching(display.id)
            return admin.recording(gate.credentials.issue(.display(id: display.id))) { _ in
                Deed(.displayCommand, display.name, detail: "Make a start URL")
            }
            .map { Destination.kiosk.route(withKey: $0.secret) }
        }
    }

    @discardableResult
    private func requireFree(_ name: String, except owner: Display? = nil) throws(HTTPError) -> String {
        guard let other = find(name), other.id != owner?.id else { return name }
        throw HTTPError(
            409, "A display is called \(Suggestion.quoted(name)) already; choose another name, or revoke that one.")
    }

    private func save(_ display: Display) -> Single<Void> { store.save(display, for: display.id, in: Self.collection) }

    /// The credentials go first, so that a failure cannot leave one that nobody can see to revoke.
    private func remove(_ display: Display) -> Single<Void> {
        gate.credentials.revoke { $0.grant == .display(id: display.id) }
            .flatMap { [store] in store.setRecord(nil, for: display.id, in: Self.collection) }
            .do(onSuccess: { self.presence.forget(display.id) })
    }

    private static func all(_ writes: [Single<Void>]) -> Single<Void> {
        Observable.merge(writes.map { $0.asObservable() }).toArray().map { _ in }
    }

    /// Changes read a record and then write it, so each waits until the one before has been stored.
    private func inTurn<Value>(_ change: @escaping () throws -> Single<Value>) -> Single<Value> {
        queue.run(.deferred(change), isBinding: true)
    }
}

extension [Display] {
    fileprivate var names: String { map(\.name).joined(separator: ", ") }
}
