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
        var playlists: [(name: String, playlist: Playlist)] = []
    }

    private static let reloadTopic = "reload-pages"
    private static let forgetTopic = "forget-history"

    package let services: WidgetServices
    private let sources: SourcePool
    private let pushed: PushedValues
    private let peers: any Peers
    package let outline = BehaviorRelay(value: Outline())
    package let pushedBoard: PushedBoard

    private var configured: [WidgetModel] = []
    private var configuredByID: [String: WidgetModel] = [:]
    private var widgetLists: [String: BehaviorRelay<[WidgetModel]>] = [:]
    private let changed = PublishRelay<WidgetModel>()
    private let disposeBag = DisposeBag()
    private var forwarding: [ObjectIdentifier: any Disposable] = [:]

    package init(
        registry: Registry, sources: SourcePool, pushed: PushedValues, peers: any Peers, services: WidgetServices
    ) {
        (self.sources, self.pushed, self.peers, self.services) = (sources, pushed, peers, services)
        pushedBoard = PushedBoard(registry: registry, pushed: pushed, services: services, didChange: changed.accept)
        pushed.changes.filter { $0.reading == .none }.subscribe(onNext: { services.history.forget(widget: $0.id) })
            .disposed(by: disposeBag)
        pushed.refusals.subscribe(with: self) { $0.widget($1)?.age.noteMissedPush() }.disposed(by: disposeBag)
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

    /// The file's widgets in its order, and then one for each pushed id that no board shows.
    package var widgets: [WidgetModel] { configured + pushedBoard.widgets }

    package func widget(_ id: String) -> WidgetModel? { configuredByID[id] ?? pushedBoard.widget(id) }

    /// The file's boards, and then the automatic one.
    package var boards: [Board] { outline.value.boards + [pushedBoard.board] }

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
        let boards = boards.filter { id == "*" || $0.id == id }
        for board in boards { board.reloadPages() }
        return !boards.isEmpty
    }

    package func apply(_ configuration: WallDefinition, redactor: Redactor) {
        services.history.retention = configuration.historyLength
        sources.apply(configuration.sources, redactor: redactor)
        var context = WidgetContext(
            boardID: "", timezone: configuration.timezone, redactor: redactor, services: services)
        let lists = configuration.boards.map { board in
            context.boardID = board.id.value
            return board.widgets.map { model(for: $0, in: context) }
        }
        replaceWidgets(with: lists.flatMap { $0 })
        pushed.awaited.keep(only: Set(configured.filter { $0.isPushed && $0.definition.staleAfter != nil }.map(\.id)))
        pushedBoard.exclude(Set(configuredByID.keys), timezone: configuration.timezone)

        let boards = zip(configuration.boards, lists).map(board)
        widgetLists = widgetLists.filter { id, _ in boards.contains { $0.id == id } }
        outline.accept(
            Outline(
                title: configuration.title, boards: boards, repositories: configuration.repositories,
                playlists: configuration.playlists))
    }

    private func model(
        for definition: WidgetDefinition, in context: WidgetContext
    ) -> WidgetModel {
        let feed = feed(for: definition)
        if let old = configuredByID[definition.id.value], old.definition.fingerprint == definition.fingerprint,
            old.feed.sources.elementsEqual(feed.sources, by: ===),
            (old.context.boardID, old.context.timezone) == (context.boardID, context.timezone)
        {
            return old
        }
        return WidgetModel(definition, feed: feed, in: context)
    }

    private func feed(for definition: WidgetDefinition) -> WidgetFeed {
        let live = definition.sourceNames.compactMap { sources[$0] }
        let (id, clock, awaited) = (definition.id.value, services.clock, pushed.awaited)
        guard let first = live.first else {
            let isAwaited = definition.widget.takesSource && definition.widget.standingValue == nil
            return WidgetFeed(
                pushes: pushed.readings(of: id),
                awaitedSince: isAwaited ? { awaited.start(of: id, now: clock.now()) } : nil)
        }
        guard !definition.widget.sources.isEmpty else {
            // Only a source that is always wanted can be late with its first value.
            let start = clock.now()
            return WidgetFeed(source: first, awaitedSince: definition.takeover == nil ? nil : { start })
        }
        return WidgetFeed(
            checks: zip(definition.sources, live).map { ($0.label ?? "", $1) }, staleAfter: definition.staleAfter,
            services: services)
    }

    private func replaceWidgets(with widgets: [WidgetModel]) {
        let old = configured
        configured = widgets
        configuredByID = Dictionary(widgets.map { ($0.id, $0) }, uniquingKeysWith: { first, _ in first })
        for widget in old where configuredByID[widget.id] !== widget {
            widget.stop()
            forwarding.removeValue(forKey: ObjectIdentifier(widget))?.dispose()
        }
        for widget in widgets where forwarding[ObjectIdentifier(widget)] == nil {
            forwarding[ObjectIdentifier(widget)] = widget.reportChanges(to: changed.accept)
        }
    }

    private func board(for definition: BoardDefinition, showing widgets: [WidgetModel]) -> Board {
        let id = definition.id.value
        if let list = widgetLists[id], let board = outline.value.boards.first(where: { $0.id == id }) {
            board.title.accept(definition.title)
            if !list.value.elementsEqual(widgets, by: ===) { list.accept(widgets) }
            return board
        }
        let list = BehaviorRelay(value: widgets)
        widgetLists[id] = list
        return Board(id: id, title: definition.title, widgets: list.asObservable()) { count in
            count > 0 ? nil : ["text": "This board has no widgets yet. Add some to its file.", "command": nil]
        }
    }
}

extension WidgetModel {
    func reportChanges(to report: @escaping (WidgetModel) -> Void) -> any Disposable {
        states.skip(isOnFirstReading ? 1 : 0).subscribe(onNext: { [weak self] _ in self.map(report) })
    }
}
