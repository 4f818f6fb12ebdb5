import VitrineActions
import VitrineConfig
import VitrineJSON
import VitrineRx
import VitrineSources
import VitrineStore
import VitrineWidgets

/// The boards and widgets that are running now, shared by every viewer. A new configuration changes only what differs.
package final class Wall {
    /// What the tab bar shows.
    package struct Outline {
        package var title = ""
        package var boards: [Board] = []
        package var repositories: RepositoriesTab?
        package var hasStrip = false
        var playlists: [(name: String, playlist: Playlist)] = []
    }

    private static let reloadTopic = "reload-pages"
    private static let forgetTopic = "forget-history"

    package let services: WidgetServices
    private let sources: SourcePool
    private let pushed: PushedValues
    private let peers: any Peers
    private let store: any Store
    package let outline = BehaviorRelay(value: Outline())
    package let pushedBoard: PushedBoard

    private(set) var restrictions = Restrictions()
    private(set) var timezone: String?

    private var configured: [WidgetModel] = []
    private var configuredByID: [String: WidgetModel] = [:]
    private var definitions: [String: WidgetDefinition] = [:]
    /// The named sources that have no variables.
    private var plainSources: Set<String> = []
    private var running: [RunningBoard] = []
    private let maker: WidgetMaker
    private let lists: OptionLists
    private var exploring = DisposeBag()
    private let defaultsChanged = PublishRelay<Void>()
    private let changed = PublishRelay<WidgetModel>()
    private let disposeBag = DisposeBag()
    private var forwarding: [ObjectIdentifier: any Disposable] = [:]

    package init(
        registry: Registry, sources: SourcePool, pushed: PushedValues, store: any Store, peers: any Peers,
        services: WidgetServices
    ) {
        (self.sources, self.pushed, self.peers, self.services) = (sources, pushed, peers, services)
        self.store = store
        (maker, lists) = (
            WidgetMaker(sources: sources, pushed: pushed, services: services),
            OptionLists(sources: sources, store: store)
        )
        pushedBoard = PushedBoard(registry: registry, pushed: pushed, services: services, didChange: changed.accept)
        pushed.changes.filter { $0.reading == .none }.subscribe(with: self) { wall, change in
            // A token that cannot see a widget with a source can push to its id, and must not clear its past by that.
            guard wall.definitions[change.id]?.sources.isEmpty != false else { return }
            WidgetModel.forgetHistory(of: change.id, in: services)
        }.disposed(by: disposeBag)
        pushed.refusals.subscribe(with: self) { wall, id in
            for widget in wall.widgets(answeringTo: id) { widget.age.noteMissedPush() }
        }.disposed(by: disposeBag)
        services.actions.endings.subscribe(with: self) { $0.refreshSources(named: $1.refreshed.map(\.value)) }
            .disposed(by: disposeBag)
        Restrictions.changes(in: store, among: peers).subscribe(with: self) { wall, _ in wall.followRestrictions() }
            .disposed(by: disposeBag)
        peers.answer(Self.reloadTopic) { [weak self] id in
            .just(JSON(self?.reloadOwnPages(showing: id.string ?? "")))
        }
        .disposed(by: disposeBag)
        peers.answer(Self.forgetTopic) { [weak self] id in
            self?.widget(id.string ?? "")?.forgetHistory()
            return .just(true)
        }
        .disposed(by: disposeBag)
    }

    package var title: String { outline.value.title }

    /// The file's widgets in its order, each for its board's default choice, and then one for each pushed id that no board shows.
    package var widgets: [WidgetModel] { configured + pushedBoard.widgets }

    /// The same without those that were only pushed.
    package var configuredWidgets: [WidgetModel] { configured }

    package func widget(_ id: String) -> WidgetModel? { configuredByID[id] ?? pushedBoard.widget(id) }

    /// That widget or copy, or else the default choice's copies of that widget.
    package func widgets(answeringTo id: String) -> [WidgetModel] {
        widget(id).map { [$0] } ?? (definitions[id] == nil ? [] : configured.filter { $0.definition.id.value == id })
    }

    /// What the file says of a widget, however many copies of it are running.
    package func definition(of id: String) -> WidgetDefinition? {
        definitions[id] ?? pushedBoard.widget(id)?.definition
    }

    /// The board that the file puts a widget on, if that has more than one choice. It takes a copy's id too.
    package func explorer(ofWidget id: String) -> Explorer? {
        outline.value.boards.compactMap(\.explorer).first { $0.widgetIDs.contains(WidgetCopy.widgetID(of: id)) }
    }

    /// How many widgets are running for other choices than boards' defaults.
    package var copyCount: Int { maker.copyCount }

    /// Emits at once, and then whenever a widget may have come or gone.
    package var membershipChanges: Observable<Void> { .merge(outline.map { _ in }, defaultsChanged.asObservable()) }

    /// The file's boards, and then the automatic one.
    package var boards: [Board] { outline.value.boards + [pushedBoard.whole.board] }

    /// Emits a widget whenever it has a new state, the first included unless a value is already being read.
    package var changes: Observable<WidgetModel> { changed.asObservable() }

    /// Reloads, on every node, the pages that show a board, or any board for `*`. Tells whether there is such a board.
    package func reloadPages(showing id: String) -> Single<Bool> {
        peers.ask(Self.reloadTopic, .string(id)).map { _ in self.reloadOwnPages(showing: id) }
    }

    /// On every node, since each keeps its own.
    package func forgetHistory(of widget: WidgetModel) -> Single<Void> {
        peers.ask(Self.forgetTopic, .string(widget.id)).map { _ in widget.forgetHistory() }
    }

    private func reloadOwnPages(showing id: String) -> Bool {
        let boards = (boards + [pushedBoard.open.board]).filter { id == "*" || $0.id == id }
        for board in boards { board.reloadPages() }
        return !boards.isEmpty
    }

    private func followRestrictions() {
        let before = restrictions.withheld
        _ = restrictions.catchUp(with: store)?.subscribe { _ in }
        guard restrictions.withheld != before else { return }
        pushedBoard.withhold(restrictions.withheld)
        outline.accept(outline.value)
    }

    func widgetIDs(offering action: String) -> [String] {
        definitions.filter { $1.actions.contains { $0.action.value == action } }.keys.sorted()
    }

    /// With the copies that boards have made of them. One that has variables is of no use as it stands.
    private func refreshSources(named names: [String]) {
        guard !names.isEmpty else { return }
        let used = (configured + maker.otherCopies).filter { !$0.feed.isBlocked }
            .flatMap { zip($0.definition.sourceNames, $0.feed.sources) }.filter { names.contains($0.0) }
        let others = plainSources.intersection(names).compactMap { sources[$0] }
        for source in (used.map(\.1) + others).uniqued(by: ObjectIdentifier.init) { source.refreshAfterChange() }
    }

    package func apply(_ configuration: WallDefinition, redactor: Redactor) {
        // First of all, so that no widget reports to those who may not know of it.
        _ = restrictions.apply(configuration, rememberingIn: store)?.subscribe { _ in }
        pushedBoard.withhold(restrictions.withheld)
        (timezone, plainSources) = (configuration.timezone, configuration.plainSourceNames)
        services.actions.apply(configuration.actions, redactor: redactor)
        services.history.retention = configuration.historyLength
        sources.apply(configuration.sources, redactor: redactor)
        let all = configuration.boards.flatMap(\.widgets)
        definitions = Dictionary(all.map { ($0.id.value, $0) }) { first, _ in first }
        var context = WidgetContext(
            boardID: "", timezone: configuration.timezone, locale: configuration.locale, redactor: redactor,
            services: services)
        services.events.watch(Set(all.flatMap(\.widget.eventIDs)), in: context.zone)

        // Explorers change one after another, and the list of widgets is of no use in between.
        exploring = DisposeBag()
        let old = running
        running = configuration.boards.map { definition in
            context.boardID = definition.id.value
            let board = old.first { $0.board.id == context.boardID } ?? RunningBoard(definition)
            board.board.title.accept(definition.title)
            (board.board.icon, board.board.group) = (definition.icon, definition.group)
            if definition.isExplorable {
                board.explore(
                    ExplorableBoard(definition, of: configuration, zone: context.zone), in: context, lists, maker)
            } else {
                board.list(
                    definition.widgets.map { widget in
                        var widget = widget
                        if !configuration.mayLink(from: definition, by: widget.link) { widget.link = nil }
                        return model(for: widget, in: context)
                    })
            }
            return board
        }
        for board in old where !running.contains(where: { $0 === board }) { board.list([]) }
        collectWidgets()
        pushed.awaited.keep(only: Set(all.filter { $0.sources.isEmpty && $0.staleAfter != nil }.map(\.id.value)))
        pushedBoard.exclude(Set(definitions.keys), timezone: configuration.timezone)

        for board in running {
            board.publish()
            board.board.explorer?.defaults.widgets.skip(1).subscribe(with: self) { wall, _ in
                wall.collectWidgets()
                board.publish()
                wall.defaultsChanged.accept(())
            }
            .disposed(by: exploring)
        }
        outline.accept(
            Outline(
                title: configuration.title, boards: running.map(\.board), repositories: configuration.repositories,
                hasStrip: configuration.kiosk.hasStrip,
                playlists: configuration.playlists.map { ($0, $1.with(zone: context.zone)) }))
    }

    private func model(for definition: WidgetDefinition, in context: WidgetContext) -> WidgetModel {
        let feed = maker.feed(for: definition, from: definition.sourceNames.compactMap { sources[$0] })
        if let old = configuredByID[definition.id.value], old.definition.fingerprint == definition.fingerprint,
            old.definition.link?.board == definition.link?.board, old.context.copy == nil,
            old.feed.sources.elementsEqual(feed.sources, by: ===),
            (old.context.boardID, old.context.timezone) == (context.boardID, context.timezone),
            old.context.zone == context.zone
        {
            return old
        }
        return WidgetModel(definition, feed: feed, in: context)
    }

    private func collectWidgets() {
        let old = configured
        configured = running.flatMap(\.widgets)
        configuredByID = Dictionary(configured.map { ($0.id, $0) }, uniquingKeysWith: { first, _ in first })
        for widget in old where configuredByID[widget.id] !== widget {
            // A copy runs for as long as anybody holds it.
            if widget.context.copy == nil { widget.stop() }
            forwarding.removeValue(forKey: ObjectIdentifier(widget))?.dispose()
        }
        for widget in configured where forwarding[ObjectIdentifier(widget)] == nil {
            forwarding[ObjectIdentifier(widget)] = widget.reportChanges(to: changed.accept)
        }
    }
}

extension WidgetModel {
    func reportChanges(to report: @escaping (WidgetModel) -> Void) -> any Disposable {
        states.skip(isOnFirstReading ? 1 : 0).subscribe(onNext: { [weak self] _ in self.map(report) })
    }
}
