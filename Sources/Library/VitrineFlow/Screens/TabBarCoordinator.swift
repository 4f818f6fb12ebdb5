import VitrineJSON
import VitrineRx

/// One tab of a ``TabBarCoordinator``.
public struct Tab {
    /// What `select` names it by.
    public let id: String
    /// Its label in the bar.
    public let title: String
    /// The route that it owns, with all below it.
    public let route: Route
    /// A tab that is not listed can still be reached by its route, and shows in the bar while it is selected.
    package var isListed = true
    let makeChild: () -> (navigator: Navigator, start: (_ parent: Navigator, SceneStack) -> Void)
    /// Its entry in the `tabs` Output. Viewers that are given the same tabs share it.
    private(set) var item: JSON

    /// Makes a tab that owns `route` and every route below it. `coordinator` is called when it is first selected.
    public init<Result>(id: String, title: String, route: Route, coordinator: @escaping () -> Coordinator<Result>) {
        self.id = id
        self.title = title
        self.route = route
        item = ["id": .string(id), "title": .string(title), "route": .string(route.description)]
        makeChild = {
            let child = coordinator()
            return (child.navigator, { $0.adopt(child, at: .stack($1)) })
        }
    }

    /// Tells the page more about it, such as its icon.
    package mutating func note(_ key: String, _ value: JSON?) {
        var object = item.object ?? [:]
        object[key] = value
        item = .object(object)
    }
}

/// Shows a tab bar as its root. Each tab has a child coordinator and a stack of its own, which it keeps while another
/// tab is selected. Only the selected tab's scenes are visible and sent to the page.
public final class TabBarCoordinator: Coordinator<Never> {
    private struct Running {
        let id: String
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
            for tab in running where !tabs.contains(where: { $0.id == tab.id }) { tab.navigator.end() }
            if selectedID == nil && (lastSelectedID != nil || navigator.node(of: scene)?.isVisible == true) {
                selectFirstTab()
            }
            publish()
        }
    }

    private var running: [Running] = []
    private var lastSelectedID: String?
    private var selectedID: String? { lastSelectedID.flatMap(runningTab)?.id }

    /// Makes a tab bar. The first tab is selected unless a deep link chooses another.
    public convenience init(title: String, tabs: [Tab]) {
        self.init(title: title, tabs: tabs, kind: "tabs")
    }

    /// Tabs that a view of another kind draws.
    package init(title: String, tabs: [Tab], kind: String) {
        scene = Scene(kind: kind)
        self.title = title
        self.tabs = tabs
        super.init()
        for name in ["title", "tabs", "selected"] { scene.addOutput(name).isLikeOthers = true }

        // Not weak, which would cost each viewer a side table.
        scene.inputs.append(SceneInput(name: "select") { [unowned self] in try prepareTap($0) })
    }

    deinit { scene.inputs.removeFirst() }

    /// Presents the tab bar.
    public override func start() -> Observable<Never> {
        running = []
        publish()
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
        guard let child = runningTab(tab.id)?.navigator else { return false }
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
            let stack = runningTab(id)?.stack ?? open(tab, in: host)
            host.openContents.selectedTab = stack
            lastSelectedID = id
            publish()
        }
    }

    /// Waiting to appear spares a deep link from building the first tab on its way to another.
    override func sceneDidAppear() {
        if selectedID == nil { selectFirstTab() }
    }

    override func childDidEnd(_ child: Navigator) {
        guard let index = running.firstIndex(where: { $0.navigator === child }) else { return }
        let stack = running.remove(at: index).stack
        publish()
        stack.host?.contents?.tabs.removeLast(identicalTo: stack)
    }

    private func runningTab(_ id: String) -> Running? { running.first { $0.id == id } }

    private func prepareTap(_ json: JSON) throws -> () -> Void {
        let ids = tabs.map(\.id)
        guard let id = json.string, ids.contains(id) else { throw WrongValue(offered: ids) }
        return { self.tap(id) }
    }

    private func tap(_ id: String) {
        if id == selectedID { runningTab(id)?.navigator.popToRoot() } else { select(id) }
    }

    private func selectFirstTab() {
        if let first = tabs.first(where: \.isListed) { select(first.id) }
    }

    private func open(_ tab: Tab, in host: SceneNode) -> SceneStack {
        let stack = SceneStack(host: host)
        host.openContents.tabs.append(stack)
        let child = tab.makeChild()
        running.append(Running(id: tab.id, navigator: child.navigator, stack: stack))
        child.start(navigator, stack)
        return stack
    }

    private func publish() {
        guard navigator.tree != nil else { return }
        let selectedID = selectedID
        // So that a tab whose scenes have no routes can still be linked to and refreshed.
        scene.route = tabs.first { $0.id == selectedID }?.route
        let items = tabs.filter { $0.isListed || $0.id == selectedID }.map(\.item)
        for (index, value) in [.string(title), .array(items), JSON(selectedID)].enumerated() {
            scene.update(scene.outputs.all[index], toJSON: value)
        }
    }
}
