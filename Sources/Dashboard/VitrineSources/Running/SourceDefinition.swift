import VitrineConfig
import VitrineFormats
import VitrineJSON

/// A source as the configuration describes it. It does nothing until the server runs it.
public struct SourceDefinition: Hashable {
    package let type: String
    private(set) var supply: Supply
    let timeout: Duration
    let filter: JQFilter?
    package let sample: SampleData?
    package let node: String?
    private var fingerprint: JSON
    /// The sources that it is made of, once its `memberNames` have been looked up.
    private(set) var members: [SourceDefinition] = []

    package init(_ keys: ConfigKeys, registry: SourceRegistry) {
        (type, supply) = keys.variant(registry.types.map(\.variant), "Where the data comes from.")
        timeout =
            keys.optional(
                "timeout", .duration(in: .milliseconds(10) ... .seconds(3600)),
                "How long one fetch may take. The default is 10s.") ?? .seconds(10)
        filter = keys.optional("jq", .jqFilter, "A jq filter that reshapes the value.") ?? nil
        sample = keys.optional(
            "sample", .choice(among: registry.samples.map { ($0.name, $0) }, called: "samples"),
            "Built-in invented data to offer when the source cannot be reached.")
        node = keys.optional("node", .identifier, "In a cluster, the name of the only node that runs this source.")
        fingerprint = keys.fingerprint
    }

    /// An `http` source in a section that is about something else, and so has no `type`.
    package init(fetching keys: ConfigKeys) {
        let cadence = keys.optional("every", .cadence, "How often to fetch it. The default is 1m.")
        (type, supply) = ("http", .polled(HTTPSource(keys), cadence ?? .every(HTTPSource.defaultInterval)))
        (timeout, filter, sample, node, fingerprint) = (.seconds(30), nil, nil, nil, keys.fingerprint)
    }

    package var traits: SourceTraits { members.isEmpty ? supply.source.traits : .init(joining: members.map(\.traits)) }

    package var memberNames: [Located<String>] {
        if case .composite(let source) = supply { source.memberNames } else { [] }
    }

    /// With the sources that its `memberNames` stand for.
    package func including(_ members: [SourceDefinition]) -> SourceDefinition {
        guard !members.isEmpty else { return self }
        var definition = self
        (definition.members, definition.fingerprint) = (members, .array([fingerprint] + members.map(\.fingerprint)))
        return definition
    }

    /// The age at which a value has missed a fetch. Nil where values come at no set pace.
    var staleAfter: Duration? {
        let retries = traits.retries
        let longestFetch = timeout + (retries.wait + timeout) * retries.count
        return cadence.interval.map { $0 * 2 + longestFetch } ?? members.compactMap(\.staleAfter).max()
    }

    /// Names this definition in storage. It is the same after a restart, and changes with any key or variable.
    package var storageKey: String { "\(type)-\(fingerprint.digest)" }

    package var ownRange: Duration? { ranged?.ownRange }
    package var keyThatNeedsRange: Located<String>? { ranged?.keyThatNeedsRange }

    /// The same source for a board's range, if it can follow one. A range that is over is fetched only once.
    package func following(_ range: TimeRange, asSeries: Bool) -> SourceDefinition {
        // The node that a source is pinned to knows nothing of what viewers choose on the others.
        guard node == nil else { return self }
        guard let source = ranged?.following(range, asSeries: asSeries) else {
            let followers = members.map { $0.following(range, asSeries: false) }
            return followers == members ? self : including(followers)
        }
        var definition = self
        definition.supply = .polled(source, range.isPast ? .once : cadence)
        definition.fingerprint = [fingerprint, .string(range.fingerprint), .bool(asSeries)]
        return definition
    }

    private var ranged: (any RangedSource)? { supply.source as? any RangedSource }

    var cadence: Cadence {
        if case .polled(_, let cadence) = supply { cadence } else { .once }
    }

    var isStreaming: Bool {
        if case .polled = supply { false } else { true }
    }

    /// Whether their keys say the same.
    public static func == (left: Self, right: Self) -> Bool { left.fingerprint == right.fingerprint }

    /// Hashes what its keys say.
    public func hash(into hasher: inout Hasher) { hasher.combine(fingerprint) }
}

extension ConfigValue where Value == SourceDefinition {
    package static func source(in registry: SourceRegistry) -> Self {
        section { SourceDefinition($0, registry: registry) }.defined(as: "source")
    }
}
