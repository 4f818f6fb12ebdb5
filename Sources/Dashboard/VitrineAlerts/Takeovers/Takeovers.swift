import VitrineBoards
import VitrineRx
import VitrineSupport
import VitrineWidgets

/// Reads the open alerts, and keeps the list of widgets that have the wall because of theirs.
package final class Takeovers {
    /// One for each widget, oldest first.
    package let alerts = BehaviorRelay<[TakeoverAlert]>(value: [])

    private let wall: Wall
    private let journal: AlertJournal
    private let silences: Silences
    private let log: Log
    /// Nil until the first look, since what a restart finds is no news.
    private var states: [String: Health.Takeover]?
    private let refreshing = SerialDisposable()
    private let disposeBag = DisposeBag()

    init(wall: Wall, journal: AlertJournal, silences: Silences, clock: Clock, log: Log) {
        (self.wall, self.journal, self.silences, self.log) = (wall, journal, silences, log)
        let news = wall.changes.filter { $0.definition.alerts?.takeover != nil && journal.ledger.open[$0.id] != nil }
        Observable.merge(news.map { _ in }, journal.changes.map { _ in }, silences.changes, wall.membershipChanges)
            .subscribe(with: self) { takeovers, _ in
                // Not at once, because it gives widgets new states, and they may be reporting one.
                takeovers.refreshing.disposable = clock.scheduler.schedule(after: .zero) { [weak takeovers] in
                    takeovers?.refresh()
                }
            }
            .disposed(by: disposeBag)
        refreshing.disposed(by: disposeBag)
    }

    func refresh() {
        var (current, next) = ([TakeoverAlert](), [String: Health.Takeover]())
        for (id, open) in journal.ledger.open {
            guard let widget = wall.widget(id), widget.definition.alerts?.takeover != nil else { continue }
            let silence = silences.cover(of: id)
            let grave = open.values.filter { $0.isForTheWall && silence.reason(for: $0.subject.row) == nil }
            // After an acknowledgement, only another fault takes the wall again, and a lack of news does not.
            let isAttended = grave.contains { $0.state == .acknowledged }
            let causes = grave.filter { $0.state == .raised && !(isAttended && $0.fault.reason.isLackOfNews) }
            next[id] = !causes.isEmpty ? .active : isAttended ? .acknowledged : nil
            guard !causes.isEmpty, let since = grave.map(\.since).min() else { continue }
            current.append(TakeoverAlert(widget, since: since, culprits: causes.compactMap(\.subject.row).sorted()))
        }
        let before = states ?? next
        states = next
        for id in Set(before.keys).union(next.keys).sorted() {
            if before[id] != next[id] { log.info(Self.news(of: id, now: next[id])) }
            wall.widget(id)?.setTakeover(next[id])
        }
        current.sort { ($0.since, $0.id) < ($1.since, $1.id) }
        if current != alerts.value { alerts.accept(current) }
    }

    private static func news(of id: String, now state: Health.Takeover?) -> String {
        switch state {
        case .active: "The widget \(id) has taken the wall over."
        case .acknowledged: "The takeover by \(id) was acknowledged."
        case nil: "The takeover by \(id) has ended."
        }
    }
}

extension Alert {
    /// One check among several that has never answered is no reason to hide all the boards.
    fileprivate var isForTheWall: Bool {
        fault.reason.isGrave && !hasVanished && !(fault.reason == .missing && subject.row != nil)
    }
}
