import VitrineJSON
import VitrineRx

/// One tab of a ``TabBarCoordinator``.
public struct Tab {
    let id: String
    let title: String
    let route: Route
    /// A tab that is not listed can still be reached by its route, and shows in the bar while it is selected.
    package var isListed = true
    let start: (_ parent: Navigator, SceneStack) -> (Navigator, Observable<Never>)

    /// Makes a tab that owns `route` and every route below it. `coordinator` is called when it is first selected.
    public init<Result>(id: String, title: String, route: Route, coordinator: @escaping () -> Coordinator<Result>) {
        self.id = id
        self.title = title
        self.route = route
        self.start = { parent, stack in
            let child = coordinator()
            return (child.navigator, parent.run(child) { _ in .stack(stack) }.ignoreElements())
        }
    }
}

/// Shows a tab bar as its root. Each tab has a child coordinator and a stack of its own, which it keeps while another
/// tab is selected. Only the selected tab's scenes are visible and sent to the page.
public final class TabBarCoordinator: Coordinator<Never> {
    private struct Running {
        let navigator: Navigator
        let stack: SceneStack
    }

    /// The tab bar's scene, whose slots `banner` and `account` are free to fill.
    public let scene: Scene

    /// The app's name, shown beside the tabs.
    public var title: String {
        didSet { publish() }
    }

    /// The tabs. When they change, those whose ids remain keep their stacks.
    public var tabs: [Tab] {
        didSet {
            for (id, tab) in running where !tabs.contains(where: { $0.id == id }) { tab.navigator.end() }
            if selectedID == nil && (lastSelectedID != nil || scene.nodes.contains(where: \.isVisible)) {
                selectFirstTab()
            }
            publish()
        }
    }

    private var running: [String: Running] = [:]
    private var lastSelectedID: String?
    private var selectedID: String? { lastSelectedID.flatMap { running[$0] == nil ? nil : $0 } }
    private let outputs: [SceneOutput]

    /// Makes a tab bar. The first tab is selected unless a deep link chooses another.
    public convenience init(title: String, tabs: [Tab]) {
        self.init(title: title, tabs: tabs, kind: "tabs")
    }

    /// Tabs that a view of another kind draws.
    package init(title: String, tabs: [Tab], kind: String) {
        scene = Scene(kind: kind)
        self.title = title
        self.tabs = tabs
        outputs = ["title", "tabs", "selected"].map { [scene] in scene.addOutput($0) }
    }

    /// Presents the tab bar.
    public override func start() -> Observable<Never> {
        publish()
        let taps = scene.input("select") { [weak self] json in
            let ids = self?.tabs.map(\.id) ?? []
            guard let id = json.string, ids.contains(id) else { throw UnknownChoice(offered: ids) }
            return id
        }
        taps.emit(onNext: { self.tap($0) }).disposed(by: disposeBag)
        // Waiting to appear spares a deep link from building the first tab on its way to another.
        scene.appeared.emit(onNext: { if self.selectedID == nil { self.selectFirstTab() } }).disposed(by: disposeBag)
        navigator.root(scene)
        return .never()
    }

    /// Selects the tab whose route is the longest prefix of `route`, and hands the route to its coordinator.
    public override func navigate(to route: Route) -> Bool { show(route, closingScenesAbove: true) }

    /// The same, by default beneath whatever covers the tab bar.
    @discardableResult
    package func show(_ route: Route, closingScenesAbove: Bool = false) -> Bool {
        let owners = tabs.filter { route.path.starts(with: $0.route.path) }
        guard let tab = owners.max(by: { $0.route.path.count < $1.route.path.count }) else {
            guard route.path.isEmpty, let first = tabs.first(where: \.isListed) else { return false }
            return show(first.route, closingScenesAbove: closingScenesAbove)
        }
        if closingScenesAbove { navigator.popTo(scene) }
        select(tab.id)
        guard let child = running[tab.id]?.navigator else { return false }
        if child.coordinator?.navigate(to: route) == true { return true }
        guard route.path == tab.route.path else { return false }
        child.popToRoot()
        return true
    }

    /// Shows the tab with that id, as it was left.
    @discardableResult
    public func select(_ id: String, animated: Bool = false) -> Observable<Void> {
        navigator.transition(animated: animated) { _ in
            guard let tab = tabs.first(where: { $0.id == id }), let host = navigator.node(of: scene) else {
                throw NavigationError(description: "There is no tab with the id \"\(id)\".")
            }
            let stack = running[id]?.stack ?? open(tab, in: host)
            host.openContents.selectedTab = stack
            lastSelectedID = id
            publish()
        }
    }

    private func tap(_ id: String) {
        if id == selectedID { running[id]?.navigator.popToRoot() } else { select(id) }
    }

    private func selectFirstTab() {
        if let first = tabs.first(where: \.isListed) { select(first.id) }
    }

    private func open(_ tab: Tab, in host: SceneNode) -> SceneStack {
        let stack = SceneStack(host: host)
        host.openContents.tabs.append(stack)
        let (child, run) = tab.start(navigator, stack)
        running[tab.id] = Running(navigator: child, stack: stack)
        // The child ends with this coordinator, which ends the subscription too.
        _ = run.subscribe(onDisposed: { [weak self, id = tab.id] in
            self?.running[id] = nil
            self?.publish()
            host.contents?.tabs.removeLast(identicalTo: stack)
        })
        return stack
    }

    private func publish() {
        // So that a tab whose scenes have no routes can still be linked to and refreshed.
        scene.route = tabs.first { $0.id == selectedID }?.route
        let items = tabs.filter { $0.isListed || $0.id == selectedID }.map { tab -> JSON in
            ["id": .string(tab.id), "title": .string(tab.title), "route": .string(tab.route.description)]
        }
        for (output, value) in zip(outputs, [.string(title), .array(items), JSON(selectedID)]) {
            scene.update(output, to: value)
        }
    }
}
