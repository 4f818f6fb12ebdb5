// A dashboard with a tab for each audience, parts that misbehave, and stock types that are compiled as its own.
import FoundationEssentials
import VitrineDashboard

struct SilentSource: PolledJSONSource {
    func json(in context: SourceContext) -> Single<JSON> { context.waitFor(Single<JSON>.never()) }
}

struct SilentNotifier: Notifier {
    func send(_ notice: Notice, in context: NotifierContext) -> Single<Void> { .never() }
}

/// Has a past, and nothing that says how to draw it.
struct TallyWidget: Widget, Presenter {
    let keepsHistory = true
    let showsFigures = true
    var screens: any WidgetScreens { .largerView }

    func select(from value: SourceValue) -> Dataset? {
        Dataset(names: ["rows"], value: Column("value", .number, [.number(Double(value.json.array?.count ?? 0))]))
    }

    func present(_ dataset: Dataset, at now: Timestamp) -> Presentation? {
        var presentation = Presentation(["rows": dataset.values[0].json] as JSONObject)
        presentation.measures = [Measure(value: dataset.values[0].number)]
        return presentation
    }
}

final class VisitCoordinator: Coordinator<Never> {
    private let context: TabContext

    init(_ context: TabContext) { self.context = context }

    override func start() -> Observable<Never> {
        let scene = Scene(kind: "visit")
        scene.output("groups", constant: context.groups.sorted())
        scene.output("secret", context.report(ofWidget: "secret").map { $0["value"] ?? .null })
        navigator.root(scene)
        return .never()
    }

    override func navigate(to route: Route) -> Bool {
        if super.navigate(to: route) { return true }
        guard route.path.count == 2 else { return false }
        navigator.push(Scene(kind: "below", route: route))
        return true
    }
}

/// The names of further parts, as the test gives them.
func names(_ variable: String) -> [String] {
    ProcessInfo.processInfo.environment[variable]?.split(separator: ",").map(String.init) ?? []
}

let audiences: [(String, DashboardTab.Audience)] =
    [("everyone", .viewers), ("people", .signedIn), ("ops", .groups(["ops"])), ("root", .admins)]
    + names("TAB").map { ($0, .viewers) }

Vitrine.main(
    sources: [
        .polled("our-http", "", make: HTTPSource.init), .streaming("our-file", "", make: FileSource.init),
        .polled("our-command", "", make: CommandSource.init), .polled("silent", "") { _ in SilentSource() },
    ] + names("SOURCE").map { .polled($0, "") { _ in SilentSource() } },
    widgets: [
        WidgetType("our-gauge", "", make: GaugeWidget.init), WidgetType("tally", "") { _ in TallyWidget() },
        WidgetType("doors", "") { _ in DoorsWidget() },
    ] + names("WIDGET").map { .figure($0, "") },
    notifiers: [
        NotifierType("our-webhook", "", make: WebhookNotifier.init),
        NotifierType("silent", "") { _ in SilentNotifier() },
    ] + names("NOTIFIER").map { NotifierType($0, "") { _ in SilentNotifier() } },
    tabs: audiences.map { DashboardTab(id: $0, title: $0, for: $1, coordinator: VisitCoordinator.init) },
    views: names("VIEWS").first.map { .folder($0) } ?? .embedded)
