import VitrineFormats
import VitrineJSON
import VitrineLoop
import VitrineSources
import VitrineSupport

/// Shares each list of options among all the choices that need it.
final class OptionLists {
    private struct Key: Hashable {
        let variable: JSON
        let source: SourceDefinition
        let zone: Zone
        let isDefault: Bool
    }

    let clock: Clock
    private let sources: SourcePool
    private let lanes: (usual: WorkLane, others: WorkLane)
    private let lists = Leases<Key, OptionList>()

    init(sources: SourcePool) {
        self.sources = sources
        (clock, lanes) = (sources.services.clock, (sources.services.lane, sources.services.viewerLane))
    }

    /// `defaultName` is the source's name, if this is for a board's default choice.
    func list(of variable: VariableDefinition, from source: SourceDefinition, in zone: Zone, defaultName: String?)
        -> Lease<OptionList>
    {
        let key = { Key(variable: variable.fingerprint, source: source, zone: zone, isDefault: $0) }
        return lists[key(true)]
            ?? lists.lease(key(defaultName != nil)) {
                OptionList(
                    source: sources.lease(source, defaultName: defaultName), reader: variable.reader, zone: zone,
                    lane: defaultName == nil ? lanes.others : lanes.usual)
            }
    }
}
