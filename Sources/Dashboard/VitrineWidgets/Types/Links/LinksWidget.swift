import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSources
import VitrineSupport

/// Bookmarks. Those that name a check are judged as the rows of a status are.
struct LinksWidget: Widget {
    let defaultSize = WidgetSize(columns: 2, rows: 1)
    let takesSource = false
    let standingValue: JSON? = [:]
    let sources: [SourceReference]
    let checks: [CheckEntry]
    let presenter: any Presenter

    init(_ keys: ConfigKeys, registry: SourceRegistry) {
        let entry = ConfigValue.section { keys in
            (
                link: Link(keys),
                check: keys.optional("check", .sourceReference(in: registry), "A source that tells whether it is up.")
            )
        }
        let entries = keys.required(
            "links", ConfigValue.list(of: entry).validated("give from 1 to 500 links") { (1...500).contains($0.count) },
            "The bookmarks.")
        sources = entries.compactMap(\.check)
        let names = entries.map { $0.link.title.cut() }.madeUnique
        checks = zip(entries, names).filter { $0.0.check != nil }.map { CheckEntry(name: Located($1)) }
        presenter = LinksPresenter(links: zip(entries, names).map { ($0.link, $0.check == nil ? nil : $1) })
    }
}

private struct Link: Sendable {
    let title: String
    let url: String
    private let icon: Icon?
    private let description: String?

    init(_ keys: ConfigKeys) {
        title = keys.required("title", .text.takingVariables(.prose), "What it is called.")
        url = keys.required("url", .publicURL.takingVariables(.url), "Where it leads.")
        icon = keys.optional(
            "icon", .icon, "An icon's name, an emoji, two letters or a file; its first letter if unset.")
        description = keys.optional("description", .text.takingVariables(.prose), "A line beneath it.")
    }

    func json(check: StatusContent.Check?, isChecked: Bool) -> JSON {
        [
            "title": .string(title.cut()), "url": .string(url), "description": JSON(description?.cut()),
            "icon": (icon ?? .written(title.prefix(1).uppercased())).json,
            "level": JSON(isChecked ? (check?.level ?? .unknown).rawValue : nil),
            "cause": JSON(check.flatMap { $0.level == .ok ? nil : $0.detail ?? ($0.isStale ? "Stale" : nil) }),
        ]
    }
}

private struct LinksPresenter: Presenter {
    struct Selected: Selection {
        let dataset: Dataset
        let checks: StatusPresenter.Selected?
    }

    /// Each with the name of its check's row.
    let links: [(link: Link, check: String?)]
    private let status = StatusPresenter(items: nil, thresholds: .none, hasOwnSources: true)

    init(links: [(link: Link, check: String?)]) { self.links = links }

    func select(from value: SourceValue) throws -> Selected? {
        let checks = value.json["checks"] == .none || value.isPushed ? nil : try status.select(from: value)
        let shares = Dictionary(zip(checks?.dataset.names.cells ?? [], checks?.dataset.values.cells ?? [])) { $1 }
        let dataset = Dataset(
            names: links.map(\.link.title),
            value: Column("value", .number, links.map { shares[Cell($0.check)] ?? .missing }),
            others: [Column("url", .text, links.map { .text($0.link.url) })])
        return Selected(dataset: dataset, checks: checks)
    }

    func present(_ selected: Selected, at now: Timestamp) -> Presentation? {
        let judged = selected.checks.flatMap { status.present($0, at: now) }
        let rows = Dictionary(((judged?.content as? StatusContent)?.checks ?? []).map { ($0.name, $0) }) { $1 }
        let drawn = links.map { link, check in link.json(check: check.flatMap { rows[$0] }, isChecked: check != nil) }
        let content: JSONObject = ["links": .array(drawn)]
        var presentation = Presentation(content, verdict: judged?.verdict ?? Verdict())
        if judged == nil, links.contains(where: { $0.check != nil }) { presentation.verdict.level = .unknown }
        presentation.validUntil = judged?.validUntil
        return presentation
    }
}
