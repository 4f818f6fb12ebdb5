import VitrineConfig
import VitrineSources

/// The types of source and widget that a configuration may name.
package struct Registry {
    package var sources: SourceRegistry
    package var widgets: [WidgetType]
}

/// One `type` of widget. The page draws it with the view that is defined under the same name.
public struct WidgetType {
    package let name: String
    package let make: (ConfigKeys, SourceRegistry) -> any Widget
    private let summary: String
    private let namesElsewhere: [String]

    /// For one that names sources under keys of its own, which it reads with `.sourceReference(in:)`.
    public init(
        _ name: String, _ summary: String, alsoCalled namesElsewhere: [String] = [],
        make: @escaping (ConfigKeys, SourceRegistry) -> any Widget
    ) {
        (self.name, self.summary, self.namesElsewhere, self.make) = (name, summary, namesElsewhere, make)
    }

    /// `summary` describes it in the schema. `namesElsewhere` are what other programs call it, so that an error can
    /// point here. `make` is also run to check a file and to derive the schema, so it only reads keys.
    public init(
        _ name: String, _ summary: String, alsoCalled namesElsewhere: [String] = [],
        make: @escaping (ConfigKeys) -> any Widget
    ) {
        self.init(name, summary, alsoCalled: namesElsewhere) { keys, _ in make(keys) }
    }

    func variant(sources: SourceRegistry) -> ConfigVariant<(WidgetType, any Widget)> {
        ConfigVariant(name, summary) { (self, make($0, sources)) }.alsoCalled(namesElsewhere)
    }
}
