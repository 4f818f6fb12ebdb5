import VitrineFormats
import VitrineHTTP
import VitrineJSON
import VitrineRx
import VitrineStore
import VitrineSupport
import VitrineWidgets

/// The silences that people have set, and the configuration's maintenance windows.
package final class Silences {
    /// All that silences one widget just now.
    package struct Cover {
        fileprivate let entries: [(rows: [String]?, reason: String)]

        /// Nil unless that row is silenced. The row nil is the widget as a whole.
        package func reason(for row: String?) -> String? {
            entries.first { $0.rows.map { rows in row.map(rows.contains) == true } ?? true }?.reason
        }
    }

    private static let collection = "silences"
    private static let most = 500

    /// Those in force, the first to end first.
    package private(set) var active: [Silence] = []
    /// Emits when what is silenced has changed.
    package var changes: Observable<Void> { changed.asObservable() }

    private let store: any Store
    private let clock: Clock
    private let clockWatch: ClockWatch
    private let log: Log
    private var stored: [String: Silence]
    private var windows: [MaintenanceWindow] = []
    private var openWindows: [(patterns: [String], reason: String)] = []
    private var zone = Zone.utc
    private let changed = PublishRelay<Void>()
    private let timer = SerialDisposable()
    private let disposeBag = DisposeBag()

    init(store: any Store, jumps: Observable<Void>, clock: Clock, log: Log) {
        (self.store, self.clock, clockWatch, self.log) = (store, clock, ClockWatch(clock), log)
        stored = store.records(in: Self.collection, as: Silence.self)
        let edits = store.recordChanges(in: Self.collection)
            .map { [weak self] in self?.stored[$0] = try? $1?.decode(Silence.self) }.map { _ in }
        Observable.merge(edits, jumps).subscribe(with: self) { silences, _ in silences.refresh() }
            .disposed(by: disposeBag)
        timer.disposed(by: disposeBag)
    }

    func apply(_ windows: [MaintenanceWindow], in zone: Zone) {
        (self.windows, self.zone) = (windows, zone)
        refresh()
    }

    /// Whether a pattern is for that widget, or for the widget that it is a copy of.
    package static func covers(_ pattern: String, _ id: String) -> Bool {
        id.matches(wildcards: pattern) || WidgetCopy.widgetID(of: id).matches(wildcards: pattern)
    }

    package func cover(of id: String) -> Cover {
        let applies = { (patterns: [String]) in patterns.contains { Self.covers($0, id) } }
        let set = active.filter { applies($0.widgets) }.map { ($0.rows, $0.reason ?? "Silenced by \($0.author)") }
        return Cover(entries: set + openWindows.filter { applies($0.patterns) }.map { (nil, $0.reason) })
    }

    package func add(_ silence: Silence) -> Single<Void> {
        .deferred { [self] in
            guard active.count < Self.most else {
                throw HTTPError(409, "There are \(Self.most) silences already; end some, or use a pattern.")
            }
            return store.save(silence, for: silence.id, in: Self.collection)
        }
        .do(onSuccess: { [log] in
            log.info(
                "\(silence.author) silenced \(Suggestion.list(silence.widgets)) until \(DateText.iso(silence.until)).")
        })
    }

    package func end(_ id: String) -> Single<Void> {
        guard active.contains(where: { $0.id == id }) else {
            return .error(HTTPError(404, "There is no silence \(Suggestion.quoted(id)); GET /api/silences lists them."))
        }
        return store.setRecord(nil, for: id, in: Self.collection)
    }

    private func refresh() {
        let now = clock.now()
        let spans = windows.map { $0.hours.span(atOrAfter: now, in: zone) }
        let before = (active, openWindows.map(\.patterns))
        active = stored.values.filter { $0.until > now }.sorted { ($0.until, $0.id) < ($1.until, $1.id) }
        openWindows = zip(windows, spans).filter { $1?.contains(now) == true }
            .map { window, _ in (window.widgets.map(\.value), window.reason) }

        let edges =
            active.map(\.until) + spans.compactMap { $0.map { $0.contains(now) ? $0.upperBound : $0.lowerBound } }
        // The two clocks drift apart, so a long wait is taken in parts.
        let wait = edges.min().map { Duration.milliseconds(min($0 - now, 3_600_000)) }
        timer.disposable =
            wait.map { clock.scheduler.schedule(after: $0) { [weak self] in self?.refresh() } } ?? Disposables.create()
        if before != (active, openWindows.map(\.patterns)) { changed.accept(()) }

        let over = stored.values.filter { clockWatch.isSurelyPast($0.until) }.map(\.id)
        for id in over { stored[id] = nil }
        for id in over { _ = store.setRecord(nil, for: id, in: Self.collection).subscribe(onFailure: { _ in }) }
    }
}
