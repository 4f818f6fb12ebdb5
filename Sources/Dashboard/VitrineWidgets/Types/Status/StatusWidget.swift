import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineRx
import VitrineSources
import VitrineStore

struct StatusWidget: Widget {
    let defaultSize = WidgetSize(columns: 2, rows: 1)
    let sources: [SourceReference]
    let presenter: any Presenter
    let isJudged: Bool
    let keepsHistory: Bool
    let linksRows = true
    let faultOfOwnRange: String? = nil

    var takesSource: Bool { sources.isEmpty }

    init(_ keys: ConfigKeys, registry: SourceRegistry) {
        let inline = ConfigValue<SourceReference>.section { keys in
            let name = keys.required("name", .text.takingVariables(.prose), "What the check is called.")
            return .inline(SourceDefinition(keys, registry: registry), label: name)
        }
        let check = ConfigValue.either(scalar: .sourceName, section: inline)
        sources = keys.optional("checks", .list(of: check), "Sources' names, or sources that each have a name.") ?? []
        let items = keys.optional("rows", .fieldPath, "With one source: the field that holds a list of checks.")
        let thresholds = Thresholds(keys)
        isJudged = !thresholds.isEmpty
        presenter = StatusPresenter(items: items, thresholds: thresholds, hasOwnSources: !sources.isEmpty)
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
                (content as? StatusContent).map { StatusContent(checks: $0.checks, uptimes: byName) } ?? content
            }
        }
    }
}
