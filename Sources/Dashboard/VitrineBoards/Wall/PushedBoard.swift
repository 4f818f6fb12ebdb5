import VitrineConfig
import VitrineRx
import VitrineSources
import VitrineWidgets

/// The automatic board: a widget for each pushed id that no other board shows.
package final class PushedBoard {
    /// A page with ten thousand cards would help nobody, so the board shows those that were updated last.
    static let mostShown = 200
    private static let mostRowsOfShortCard = 3

    /// The board as some viewers have it.
    package struct Part {
        package let board: Board
        package let isEmpty: BehaviorRelay<Bool>
    }

    package private(set) lazy var whole = part { _ in true }
    /// Without the ids that are withheld.
    private(set) lazy var open = part { [weak self] in self?.withheld.contains($0) == false }

    private struct Entry {
        let model: WidgetModel
        let readings: BehaviorRelay<Reading>
        let reporting: any Disposable
        let isShort: Bool
    }

    private let registry: Registry
    private let pushed: PushedValues
    private let services: WidgetServices
    private let didChange: (WidgetModel) -> Void
    private let membershipChanged = PublishRelay<Void>()
    private let withholding = PublishRelay<Void>()
    private let disposeBag = DisposeBag()
    private var entries: [String: Entry] = [:]
    /// The ids that were last listed and those pushed since, which spares each listing from sorting every id. Nil if
    /// any id may be among the most recent.
    private var contenders: Set<String>?
    private var excluded: Set<String> = []
    private var withheld: Set<String> = []
    /// Each type's widget with no keys, which all the ids of that type share.
    private var plainWidgets: [String: any Widget] = [:]
    private var context: WidgetContext

    init(registry: Registry, pushed: PushedValues, services: WidgetServices, didChange: @escaping (WidgetModel) -> Void)
    {
        (self.registry, self.pushed, self.services) = (registry, pushed, services)
        self.didChange = didChange
        context = Self.context(in: nil, services)
        pushed.changes.subscribe(onNext: { [weak self] in self?.receive($0.reading, for: $0.id) })
            .disposed(by: disposeBag)
    }

    private lazy var recent = membershipChanged.throttle(.milliseconds(100), scheduler: services.clock.scheduler)
        .startWith(()).map { [weak self] in self?.listMostRecent() ?? [] }.share(replay: 1)

    private func part(showing isShown: @escaping (String) -> Bool) -> Part {
        let shown = Observable.combineLatest(recent, withholding.startWith(())) { all, _ in
            all.filter { isShown($0.id) }
        }
        let board = Board(id: BoardDefinition.pushedID, title: "Pushed", widgets: shown) { [weak self] count in
            let total = self?.count(where: isShown) ?? 0
            if total > Self.mostShown {
                return ["text": "These are the \(count) most recently pushed of \(total) ids.", "command": nil]
            }
            guard count == 0 else { return nil }
            return [
                "text": "Whatever is pushed to an id that no board shows appears here.",
                "command": "vitrine push orders 42",
            ]
        }
        let isEmpty = BehaviorRelay(value: true)
        Observable.merge(membershipChanged.asObservable(), withholding.asObservable()).startWith(())
            .map { [weak self] in self?.entries.keys.contains(where: isShown) != true }.distinctUntilChanged()
            .bind(to: isEmpty).disposed(by: disposeBag)
        return Part(board: board, isEmpty: isEmpty)
    }

    private func count(where isShown: (String) -> Bool) -> Int {
        entries.count - withheld.count { entries[$0] != nil && !isShown($0) }
    }

    package var widgets: [WidgetModel] { entries.values.map(\.model).sorted { $0.id < $1.id } }

    package func widget(_ id: String) -> WidgetModel? { entries[id]?.model }

    func withhold(_ ids: Set<String>) {
        guard ids != withheld else { return }
        withheld = ids
        withholding.accept(())
    }

    /// Leaves out the ids that the file's boards show.
    func exclude(_ ids: Set<String>, timezone: String?) {
        let affected = timezone == context.timezone ? ids : Set(entries.keys)
        (excluded, context) = (ids, Self.context(in: timezone, services))
        for id in affected { remove(id) }
        for id in pushed.ids where entries[id] == nil { receive(pushed[id] ?? .none, for: id) }
    }

    private static func context(in timezone: String?, _ services: WidgetServices) -> WidgetContext {
        WidgetContext(boardID: BoardDefinition.pushedID, timezone: timezone, redactor: Redactor(), services: services)
    }

    private func listMostRecent() -> [WidgetModel] {
        let times = (contenders ?? Set(entries.keys)).compactMap { id in
            entries[id].map { (id: id, time: $0.readings.value.time ?? 0) }
        }
        let recent = times.sorted { $0.time > $1.time }.prefix(Self.mostShown).map(\.id)
        contenders = Set(recent)
        return recent.sorted().compactMap(widget)
    }

    private func receive(_ reading: Reading, for id: String) {
        guard !excluded.contains(id) else { return }
        let existing = entries[id]
        guard let value = reading.value else {
            existing?.readings.accept(reading)
            return remove(id)
        }
        contenders?.insert(id)
        let name = WidgetShape.type(suiting: value)
        guard let type = registry.widgets.first(where: { $0.name == name }) else { return }
        // A card grows with its rows but does not shrink, so that the board keeps still.
        let isShort = name == "list" && WidgetShape.rowCount(of: value) <= Self.mostRowsOfShortCard
        if let existing, existing.model.definition.type.name == name, isShort || !existing.isShort {
            return existing.readings.accept(reading)
        }

        existing?.reporting.dispose()
        existing?.model.stop()
        let readings = BehaviorRelay(value: reading)
        let widget = plainWidgets[name] ?? type.make(.empty, registry.sources)
        plainWidgets[name] = widget
        let model = WidgetModel(
            WidgetDefinition(id: id, type: type, widget: widget, isShort: isShort),
            feed: WidgetFeed(pushes: readings.asObservable()), in: context)
        // Listed before it reports, so that whoever hears of it can look it up.
        let reporting = SingleAssignmentDisposable()
        entries[id] = Entry(model: model, readings: readings, reporting: reporting, isShort: isShort)
        reporting.setDisposable(model.reportChanges(to: didChange))
        membershipChanged.accept(())
    }

    private func remove(_ id: String) {
        guard let entry = entries.removeValue(forKey: id) else { return }
        if contenders?.contains(id) == true { contenders = nil }
        entry.reporting.dispose()
        entry.model.stop()
        membershipChanged.accept(())
    }
}
