import VitrineAccess
import VitrineAlerts
import VitrineBoards
import VitrineHTTP
import VitrineRx
import VitrineScreens
import VitrineSupport

/// `GET /events/alerts`. A reader is only a place in the journal, so a slow one misses nothing and costs nothing.
package final class AlertFeed {
    private final class Reader: EventStreamDelegate {
        let stream: any EventStream
        /// The number of the last change that it has been sent.
        var place: Int
        var rights: StreamRights
        weak var feed: AlertFeed?

        init(_ stream: any EventStream, for caller: Caller, after place: Int, of feed: AlertFeed) {
            rights = StreamRights(of: caller, on: feed.guarded)
            (self.stream, self.place, self.feed) = (stream, place, feed)
            stream.delegate = self
        }

        var wall: VisibleWall { rights.wall }

        func streamBecameWritable() { feed?.serve(self) }
        func streamClosed() { feed?.readers[ObjectIdentifier(self)] = nil }
    }

    private static let changesInOneWrite = 100

    private let alerting: Alerting
    private let guarded: GuardedWall
    private let scheduler: any SchedulerType
    private var readers: [ObjectIdentifier: Reader] = [:]
    /// Readers who keep up, and see the same boards, all want the same.
    private var lastWritten: [Clearance: (numbers: ClosedRange<Int>, bytes: [UInt8])] = [:]
    private let disposeBag = DisposeBag()

    package init(alerting: Alerting, wall: GuardedWall, scheduler: any SchedulerType) {
        (self.alerting, guarded, self.scheduler) = (alerting, wall, scheduler)
        wall.changesOfRights.subscribe(with: self) { feed, _ in feed.reviewRights() }.disposed(by: disposeBag)
        alerting.journal.changes.subscribe(with: self) { feed, _ in feed.readers.values.forEach(feed.serve) }
            .disposed(by: disposeBag)
        Observable<Int>.interval(EventFeed.pingInterval, scheduler: scheduler)
            .subscribe(with: self) { feed, _ in for reader in feed.readers.values { reader.stream.ping() } }
            .disposed(by: disposeBag)
    }

    package func addRoutes(to routes: Routes) {
        routes.get("/events/alerts", requires: .viewing) { request -> Response in
            let last = request.headers["Last-Event-ID"].flatMap { Int($0.stripped) }
            let caller = self.guarded.gate.caller(of: request, to: .view)
            var response = Response.eventStream { self.attach($0, for: caller, after: last) }
            response.prefersChunks = true
            return response
        }
    }

    package func endAll() {
        for reader in readers.values { reader.stream.close() }
    }

    /// One that names no place, or one that this journal never had, starts with the alerts that are open.
    func attach(_ stream: any EventStream, for caller: Caller, after last: Int?) {
        let ledger = alerting.journal.ledger
        let known = last.flatMap { (0...ledger.lastNumber).contains($0) ? $0 : nil }
        let reader = Reader(stream, for: caller, after: known ?? ledger.lastNumber, of: self)
        readers[ObjectIdentifier(reader)] = reader
        guard known == nil else { return serve(reader) }
        let open = ledger.lastOfOpen.filter { reader.wall.shows($0.alert) }
        // Until it has them all, there is no place from which it could go on.
        let frames = open.flatMap { frame(of: $0.alert, id: $0 == open.last ? ledger.lastNumber : nil) }
        if !frames.isEmpty { stream.write(frames) }
    }

    private func serve(_ reader: Reader) {
        while reader.stream.isWritable, !reader.rights.isNarrowed {
            let changes = alerting.journal.ledger.changes(after: reader.place).prefix(Self.changesInOneWrite)
            guard let first = changes.first?.number, let last = changes.last?.number else { return }
            let clearance = reader.wall.clearance
            if lastWritten[clearance]?.numbers != first...last {
                let news = changes.filter { $0.kind != .reminded && reader.wall.shows($0.alert) }
                lastWritten[clearance] = (first...last, news.flatMap { frame(of: $0.alert, id: $0.number) })
            }
            reader.place = last
            if let bytes = lastWritten[clearance]?.bytes, !bytes.isEmpty { reader.stream.write(bytes) }
        }
    }

    /// Whoever has gained a board is told of the alerts that are open on it.
    private func reviewRights() {
        lastWritten = [:]
        for reader in readers.values where reader.rights.narrow() {
            let known = Set(alerting.journal.ledger.lastOfOpen.map(\.alert).filter(reader.wall.shows).map(\.id))
            _ = scheduler.schedule(after: .zero) { [self] in
                guard reader.rights.widen() else { return }
                let gained = alerting.journal.ledger.lastOfOpen.filter {
                    $0.number <= reader.place && reader.wall.shows($0.alert) && !known.contains($0.alert.id)
                }
                if !gained.isEmpty { reader.stream.write(gained.flatMap { frame(of: $0.alert, id: nil) }) }
                serve(reader)
            }
        }
    }

    private func frame(of alert: Alert, id: Int?) -> [UInt8] {
        let json = alert.json(baseURL: alerting.outbox.origin.url)
        return ServerSentEvent.frame(event: nil, id: id.map(String.init), data: .object(json))
    }
}
