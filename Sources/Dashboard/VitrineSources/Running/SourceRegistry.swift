import VitrineConfig

/// The types of source that a configuration may name, and their samples.
public struct SourceRegistry {
    package var types: [SourceType]
    package let samples: [SampleData]
}

/// One `type` of source, and how it reads its keys.
///
/// `summary` describes it in the schema. `namesElsewhere` are what other programs call it, so that an error can point
/// here. `make` is also run to check a file and to derive the schema, so it only reads keys.
public struct SourceType {
    let variant: ConfigVariant<(type: String, supply: Supply)>

    package var name: String { variant.type }

    private init(_ name: String, _ summary: String, _ others: [String], supply: @escaping (ConfigKeys) -> Supply) {
        variant = ConfigVariant(name, summary) { (name, supply($0)) }.alsoCalled(others)
    }

    /// One that is asked as often as its key `every` says.
    public static func polled<Kind: PolledSource>(
        _ name: String, _ summary: String, alsoCalled namesElsewhere: [String] = [],
        make: @escaping (ConfigKeys) -> Kind
    ) -> Self {
        Self(name, summary, namesElsewhere) { .polled(make($0), Kind.cadence(in: $0)) }
    }

    /// One that knows by itself when there is something new.
    public static func streaming(
        _ name: String, _ summary: String, alsoCalled namesElsewhere: [String] = [],
        make: @escaping (ConfigKeys) -> some StreamingSource
    ) -> Self {
        Self(name, summary, namesElsewhere) { .streaming(make($0)) }
    }

    /// One that streams if it has a path, and is polled otherwise.
    public static func webOrFile<Kind: WebOrFileSource>(
        _ name: String, _ summary: String, alsoCalled namesElsewhere: [String] = [],
        make: @escaping (ConfigKeys) -> Kind
    ) -> Self {
        Self(name, summary, namesElsewhere) { keys in
            let (source, cadence) = (make(keys), Kind.cadence(in: keys))
            return source.path == nil ? .polled(source, cadence) : .streaming(source)
        }
    }

    /// One that is made of other sources.
    public static func composite(
        _ name: String, _ summary: String, alsoCalled namesElsewhere: [String] = [],
        make: @escaping (ConfigKeys) -> some CompositeSource
    ) -> Self {
        Self(name, summary, namesElsewhere) { .composite(make($0)) }
    }
}

/// How a source's values arrive.
enum Supply {
    case polled(any PolledSource, Cadence)
    case streaming(any StreamingSource)
    case composite(any CompositeSource)

    var source: any Source {
        switch self {
        case .polled(let source, _): source
        case .streaming(let source): source
        case .composite(let source): source
        }
    }
}
