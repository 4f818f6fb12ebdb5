import VitrineAccess
import VitrineBoards
import VitrineHTTP
import VitrineRx
import VitrineSupport
import VitrineWidgets

/// `GET /events`: every widget's changes, for readers that have no session. Each event is encoded once for them all.
package final class EventFeed {
    private struct Subscriber {
        let reader: EventReader
        var rights: StreamRights

        var wall: VisibleWall { rights.wall }

        func forgetWhatIsHidden() { if !wall.isWhole { reader.forget { !wall.shows(widget: $0) } } }
    }

    private static let demandsPerTurn = 32
    static let pingInterval = RxTimeInterval.seconds(10)

    let traffic = Traffic()
    var readerCount: Int { readers.count }

    private let guarded: GuardedWall
    /// Only to hear of changes. What a reader gets is for its own wall to say.
    private var whole: VisibleWall { guarded.visible(to: .everything) }
    private let scheduler: any SchedulerType
    private let later: (@escaping () -> Void) -> Void
    private var readers: [ObjectIdentifier: Subscriber] = [:]
    /// The current event of each widget that a reader has wanted.
    private var frames: [String: [UInt8]] = [:]
    private var isFlushDue = false
    /// Held only while there are readers.
    private var following: DisposeBag?

    /// `later` runs its argument once the current callbacks have returned.
    package init(wall: GuardedWall, scheduler: any SchedulerType, later: @escaping (@escaping () -> Void) -> Void) {
        guarded = wall
        self.scheduler = scheduler
        self.later = later
    }

    package func addRoutes(to routes: Routes) {
        routes.get("/events", requires: .viewing) { request throws -> Response in
            let ids = try Self.ids(in: request.query["ids"] ?? "")
            let caller = self.guarded.gate.caller(of: request, to: .view)
            var response = Response.eventStream { self.attach($0, for: caller, following: ids.isEmpty ? nil : ids) }
            response.prefersChunks = true
            return response
        }
    }

    /// Ends every stream in good order, so that no reader takes a shutdown for a fault.
    package func endAll() {
        for subscriber in readers.values { subscriber.reader.close() }
    }

    /// Nil follows every id. Those that do not exist yet are followed from their first push.
    func attach(_ stream: any EventStream, for caller: Caller, following ids: Set<String>?) {
        if following == nil { follow() }
        let reader = EventReader(stream: stream, ids: ids, traffic: traffic) { [weak self] in self?.remove($0) }
        let rights = StreamRights(of: caller, on: guarded)
        readers[ObjectIdentifier(reader)] = Subscriber(reader: reader, rights: rights)
        introduce(reader.widgets(on: rights.wall), to: reader)
        reader.flush()
    }

    private func introduce(_ widgets: [WidgetModel], to reader: EventReader) {
        for widget in widgets where !widget.isOnFirstReading { reader.add(frame(of: widget), for: widget.id) }
        // Only now, since a source may answer at once, and its news must follow the current values.
        keepFresh(widgets.filter(\.needsAttention).map(\.id)[...], for: reader)
    }

    private func reviewRights() {
        for key in readers.keys where readers[key]?.rights.narrow() == true {
            guard let subscriber = readers[key] else { continue }
            subscriber.forgetWhatIsHidden()
            let known = Set(subscriber.reader.widgets(on: subscriber.wall).map(\.id))
            later { self.widenRights(of: key, knowing: known) }
        }
    }

    /// A board that has only just been restricted was hidden in between, even from those who may see it.
    private func widenRights(of key: ObjectIdentifier, knowing known: Set<String>) {
        guard let narrow = readers[key]?.wall, readers[key]?.rights.widen() == true, let subscriber = readers[key]
        else { return }
        let gained = subscriber.reader.widgets(on: subscriber.wall).filter {
            !known.contains($0.id) || !narrow.shows(widget: $0.id)
        }
        introduce(gained, to: subscriber.reader)
        flushLater()
    }

    /// A few in each turn of the loop, since a reader may follow thousands.
    private func keepFresh(_ ids: ArraySlice<String>, for reader: EventReader) {
        guard let wall = readers[ObjectIdentifier(reader)]?.wall else { return }
        for widget in ids.prefix(Self.demandsPerTurn).compactMap(wall.widget) { reader.keepFresh(widget) }
        if ids.count > Self.demandsPerTurn { later { self.keepFresh(ids.dropFirst(Self.demandsPerTurn), for: reader) } }
    }

    private static func ids(in list: String) throws -> Set<String> {
        let ids = list.split(separator: ",").map(\.stripped).filter { !$0.isEmpty }
        if let wrong = ids.first(where: { !WidgetCopy.widgetID(of: $0).isIdentifier }) {
            throw HTTPError(400, "\(Suggestion.quoted(wrong)) cannot be an id; list ids as in ?ids=orders,errors.")
        }
        return Set(ids)
    }

    private func follow() {
        following = DisposeBag(
            disposing: whole.changes.subscribe(with: self, onNext: { $0.announce($1) }),
            guarded.gate.changes.subscribe(with: self) { feed, _ in feed.reviewRights() },
            whole.outlines.skip(1).subscribe(with: self) { feed, _ in
                for subscriber in feed.readers.values { subscriber.forgetWhatIsHidden() }
            },
            Observable<Int>.interval(Self.pingInterval, scheduler: scheduler)
                .subscribe(
                    with: self,
                    onNext: { feed, _ in for subscriber in feed.readers.values { subscriber.reader.ping() } }))
    }

    private func remove(_ reader: EventReader) {
        readers[ObjectIdentifier(reader)] = nil
        guard readers.isEmpty else { return }
        following = nil
        frames = [:]
    }

    private func announce(_ widget: WidgetModel) {
        let id = widget.id
        frames[id] = nil
        let configured = widget.definition.id.value
        let audience = readers.values.compactMap {
            ($0.reader.follows(id) || $0.reader.follows(configured)) && $0.wall.shows(widget: configured)
                ? $0.reader : nil
        }
        guard !audience.isEmpty else { return }
        let frame = frame(of: widget)
        for reader in audience { reader.add(frame, for: id) }
        if widget.state.reading == .none { frames[id] = nil }
        if widget.needsAttention { for reader in audience { reader.keepFresh(widget) } }
        flushLater()
    }

    private func frame(of widget: WidgetModel) -> [UInt8] {
        let frame = frames[widget.id] ?? ServerSentEvent.frame(event: nil, data: widget.report)
        frames[widget.id] = frame
        return frame
    }

    /// Pushes that shared a commit then share one write to each reader.
    private func flushLater() {
        guard !isFlushDue else { return }
        isFlushDue = true
        later { [self] in
            isFlushDue = false
            for subscriber in readers.values { subscriber.reader.flush() }
        }
    }
}
