import VitrineAlerts
import VitrineBoards
import VitrineSources
import VitrineSupport
import VitrineWidgets

extension OwnParts {
    /// A name that a program cannot give to one of its parts.
    struct NameError: Error, CustomStringConvertible {
        let description: String
    }

    /// The first segments of the addresses that the server answers with something other than the page.
    private static let serverRoots = [
        "api", "assets", "claim", "dashboards", "events", "favicon.ico", "healthz", "live", "logout", "metrics",
        "widgets",
    ]

    /// A widget's type is the kind of its scene, so one of these would take over a stock screen's view.
    private static let screenKinds = [
        "account", "alert", "alertList", "auditLog", "board", "boardControls", "checkDetail", "configurationErrors",
        "dark", "displayDetail",
        "displayList", "embed", "kiosk", "languageList", "login", "message", "notFound", "pairDisplay", "pairing",
        "record", "repositoryDetail", "repositoryList", "section", "share", "silenceForm", "tabs", "takeover",
        "takeoverBanner", "widgetDetail",
    ]

    func checkNames() throws(NameError) {
        try Self.check(sources.map(\.name), called: "source type", against: SourceRegistry.stock.types.map(\.name))
        try Self.check(
            widgets.map(\.name), called: "widget type", against: Registry.stock().widgets.map(\.name) + Self.screenKinds
        )
        try Self.check(
            notifiers.map(\.name), called: "notifier type", against: NotifierRegistry.stock.types.map(\.name))
        try Self.check(
            tabs.map(\.id), called: "tab id",
            against: Destination.roots.map { String($0.dropFirst()) } + Self.serverRoots + BoardDefinition.reservedIDs)
    }

    /// Case does not tell names apart, since a configuration may write a type in any.
    private static func check(_ names: [String], called kind: String, against stock: @autoclosure () -> [String])
        throws(NameError)
    {
        guard !names.isEmpty else { return }
        let taken = Set(stock().map { $0.lowercased() })
        var seen: Set<String> = []
        for name in names {
            let fault: String? =
                if !name.isIdentifier {
                    "is not valid; use up to 64 of A-Z, a-z, 0-9, _, . and -, not starting with . or -"
                } else if taken.contains(name.lowercased()) {
                    "is one of Vitrine's own; choose another"
                } else if !seen.insert(name.lowercased()).inserted {
                    "is given twice"
                } else {
                    nil
                }
            if let fault { throw NameError(description: "the \(kind) \(Suggestion.quoted(name)) \(fault).") }
        }
    }
}
