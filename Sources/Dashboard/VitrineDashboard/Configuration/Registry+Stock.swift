import VitrineSources
import VitrineWidgets

extension Registry {
    /// All that comes with Vitrine. Only a server needs `gitHub`; without it, a configuration can still be read.
    package static func stock(gitHub: GitHub? = nil) -> Registry {
        var registry = basic
        registry.widgets.append(.repositories(on: gitHub))
        return registry
    }
}
