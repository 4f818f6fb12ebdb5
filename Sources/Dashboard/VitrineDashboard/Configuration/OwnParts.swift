import VitrineAlerts
import VitrineLive
import VitrineScreens
import VitrineSources
import VitrineWidgets

/// What a program adds to the stock dashboard.
struct OwnParts {
    var sources: [SourceType] = []
    var widgets: [WidgetType] = []
    var notifiers: [NotifierType] = []
    var tabs: [DashboardTab] = []
    var views: AppViews?

    /// The stock types and these. Only a server needs `gitHub`.
    func registry(gitHub: GitHub? = nil) -> Registry {
        var registry = Registry.stock(gitHub: gitHub)
        registry.sources.types += sources
        registry.widgets += widgets
        return registry
    }

    var notifierRegistry: NotifierRegistry {
        var registry = NotifierRegistry.stock
        registry.types += notifiers
        return registry
    }
}
