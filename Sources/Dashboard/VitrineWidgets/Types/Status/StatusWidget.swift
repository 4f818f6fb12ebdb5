import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineRx
import VitrineSources
import VitrineStore

struct StatusWidget: Widget {
    let defaultSize = WidgetSize(columns: 2, rows: 1)
    let sources: [SourceReference]
    let checks: [CheckEntry]
    let presenter: any Presenter
    let screens: any WidgetScreens
    let isJudged: Bool
    let keepsHistory: Bool
    let linksRows = true
    let offersRows = true
    let opensRows = true
    let faultOfOwnRange: String? = nil

    var takesSource: Bool { sources.isEmpty }

    init(_ keys: ConfigKeys, registry: SourceRegistry) {
        let listed =
            keys.optional(
                "checks", .list(of: .check(in: registry)), "Sources' names, or sources that each have a name.") ?? []
        (checks, sources) = (listed.map(\.entry), listed.map(\.source))
        checks.checkDependencies(keys)
        let style =
            keys.optional("style", .choice(StatusContent.Style.self), "tiles, or rows for a status page.") ?? .tiles
        let showsCauses =
            keys.optional("causes", .bool, "Whether viewers see why a check is down. Alerts always say.") ?? true
        screens = StatusScreens(showsCauses: showsCauses)
        let items = keys.optional("rows", .fieldPath, "With one source: the field that holds a list of checks.")
        let thresholds = Thresholds(keys)
        isJudged = !thresholds.isEmpty
        presenter = StatusPresenter(
            items: items, thresholds: thresholds, hasOwnSources: !sources.isEmpty, style: style,
            showsCauses: showsCauses)
        keepsHistory = keys.keepsHistory
    }

    func amendments(from model: WidgetModel) -> Observable<Amendment>? {
        guard model.keepsHistory else { return nil }
        let (clock, range) = (model.clock, model.range ?? model.last(.seconds(86400)))
        let changes = model.states.map { $0.presentation?.measures.map(\.value) }.distinctUntilChanged().skip(1)
            .map { _ in }.throttle(.seconds(2), scheduler: clock.scheduler)
        return model.past(over: range, limit: Uptime.stripLength * 10, orOn: changes).map { past in
            let bounds = range.bounds(at: clock.now())
            let uptimes = past.series.compactMap { series in
                Uptime(of: series, over: bounds).map { (series.name, $0) }
            }
            let byName = Dictionary(uptimes) { first, _ in first }
            return { content in
                guard var status = content as? StatusContent else { return content }
                (status.uptimes, status.span) = (byName, bounds.upperBound - bounds.lowerBound)
                return status
            }
        }
    }
}

extension ConfigValue where Value == (entry: CheckEntry, source: SourceReference) {
    fileprivate static func check(in registry: SourceRegistry) -> Self {
        let name = ConfigValue<Located<String>>.located(.identifier)
        let inline = section { (CheckEntry($0, orElse: nil), .inline(SourceDefinition($0, registry: registry))) }
        let named = section { keys in
            let source = keys.required("source", name, "A source's name.")
            return (CheckEntry(keys, orElse: source), .named(source))
        }
        return either(
            scalar: name.map { (CheckEntry(name: $0), .named($0)) },
            section: either(named, ifItHas: "source", else: inline))
    }
}
