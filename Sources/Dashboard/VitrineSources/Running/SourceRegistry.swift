import VitrineConfig

/// The types of source that a configuration may name, and their samples.
package struct SourceRegistry {
    let types: [SourceType]
    package let samples: [SampleData]
}

/// One `type` of source, and how it reads its keys.
typealias SourceType = ConfigVariant<(type: String, supply: Supply)>

/// How a source's values arrive.
enum Supply {
    case polled(any PolledSource, Cadence)
    case streaming(any StreamingSource)

    var source: any Source {
        switch self {
        case .polled(let source, _): source
        case .streaming(let source): source
        }
    }
}

extension SourceType {
    static func polled<Kind: PolledSource>(_ type: String, _: Kind.Type, _ summary: String) -> Self {
        Self(type, summary) { keys in
            let source = Kind(keys)
            let cadence = keys.optional(
                "every", .cadence, "How often to fetch, or \"once\". The default is \(Kind.defaultInterval.written).")
            return (type, .polled(source, cadence ?? .every(Kind.defaultInterval)))
        }
    }

    static func streaming<Kind: StreamingSource>(_ type: String, _: Kind.Type, _ summary: String) -> Self {
        Self(type, summary) { (type, .streaming(Kind($0))) }
    }
}
