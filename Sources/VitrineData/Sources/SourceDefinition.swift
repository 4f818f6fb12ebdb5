import VitrineConfig
import VitrineJSON

/// A source as the configuration describes it. It does nothing until a ``SourcePool`` runs it.
package struct SourceDefinition: Hashable {
    struct Kind {
        let type: String
        let supply: Supply
    }

    enum Supply {
        case polled(any PolledSource, Cadence)
        case streaming(any StreamingSource)
    }

    package let type: String
    let supply: Supply
    let timeout: Duration
    let filter: JQFilter?
    let sample: Sample?
    let node: String?
    private let fingerprint: JSON

    package init(_ keys: ConfigKeys) {
        let kind = keys.variant(Self.types, "Where the data comes from.")
        type = kind.type
        supply = kind.supply
        timeout =
            keys.optional(
                "timeout", .duration(in: .milliseconds(10) ... .seconds(3600)),
                "How long one fetch may take. The default is 10s.") ?? .seconds(10)
        filter = keys.optional("jq", .text, "A jq filter that reshapes the value.").map(JQFilter.init)
        sample = keys.optional(
            "sample", .choice(among: Sample.all.map { ($0.name, $0) }, called: "samples"),
            "Built-in invented data to offer when the source cannot be reached.")
        node = keys.optional("node", .identifier, "In a cluster, the name of the only node that runs this source.")
        fingerprint = keys.fingerprint
    }

    /// Names this definition in storage. It is the same after a restart, and changes with any key or variable.
    package var storageKey: String { "\(type)-\(fingerprint.digest)" }

    var cadence: Cadence {
        if case .polled(_, let cadence) = supply { cadence } else { .once }
    }

    var isStreaming: Bool {
        if case .streaming = supply { true } else { false }
    }

    package static func == (left: Self, right: Self) -> Bool { left.fingerprint == right.fingerprint }

    package func hash(into hasher: inout Hasher) { hasher.combine(fingerprint) }
}

extension SourceDefinition {
    static func polled<Source: PolledSource>(_ type: String, _: Source.Type, _ summary: String) -> ConfigVariant<Kind> {
        ConfigVariant(type, summary) { keys in
            let source = Source(keys)
            let cadence = keys.optional(
                "every", .cadence, "How often to fetch, or \"once\". The default is \(Source.defaultInterval.written).")
            return Kind(type: type, supply: .polled(source, cadence ?? .every(Source.defaultInterval)))
        }
    }

    static func streaming<Source: StreamingSource>(_ type: String, _: Source.Type, _ summary: String)
        -> ConfigVariant<Kind>
    {
        ConfigVariant(type, summary) { Kind(type: type, supply: .streaming(Source($0))) }
    }
}
