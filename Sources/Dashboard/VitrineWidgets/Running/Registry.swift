import VitrineConfig
import VitrineSources

/// The types of source and widget that a configuration may name.
package struct Registry {
    package let sources: SourceRegistry
    package var widgets: [WidgetType]
}

/// One `type` of widget. It has a browser module of the same name.
package struct WidgetType {
    package let name: String
    package let make: (ConfigKeys, SourceRegistry) -> any Widget
    private let summary: String
    private let namesElsewhere: [String]

    /// `namesElsewhere` are what other programs call it, so that an error can point here.
    package init(
        _ name: String, _ summary: String, alsoCalled namesElsewhere: [String] = [],
        make: @escaping (ConfigKeys, SourceRegistry) -> any Widget
    ) {
        (self.name, self.summary, self.namesElsewhere, self.make) = (name, summary, namesElsewhere, make)
    }

    /// For one that names no sources under keys of its own.
    package init(
        _ name: String, _ summary: String, alsoCalled namesElsewhere: [String] = [],
        make: @escaping (ConfigKeys) -> any Widget
    ) {
        self.init(name, summary, alsoCalled: namesElsewhere) { keys, _ in make(keys) }
    }

    func variant(sources: SourceRegistry) -> ConfigVariant<(WidgetType, any Widget)> {
        ConfigVariant(name, summary) { (self, make($0, sources)) }.alsoCalled(namesElsewhere)
    }
}
