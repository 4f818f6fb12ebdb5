import VitrineConfig
import VitrineSources

/// A source that a widget names, or describes in place.
public enum SourceReference {
    case named(Located<String>)
    case inline(SourceDefinition)
}

extension ConfigValue where Value == SourceReference {
    /// The name of one of the configuration's sources.
    public static var sourceName: Self { ConfigValue<Located<String>>.located(.identifier).map(SourceReference.named) }

    /// A source's name, or a source.
    public static func sourceReference(in registry: SourceRegistry) -> Self {
        either(
            scalar: sourceName,
            section: ConfigValue<SourceDefinition>.source(in: registry).map(SourceReference.inline))
    }
}
