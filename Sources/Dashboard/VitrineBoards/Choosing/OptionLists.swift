import VitrineFormats
import VitrineJSON
import VitrineLoop
import VitrineRx
import VitrineSources
import VitrineStore
import VitrineSupport

/// Shares each list of options among all the choices that need it.
final class OptionLists {
    private struct Key: Hashable {
        let variable: JSON
        let source: SourceDefinition
        let zone: Zone
        let isDefault: Bool
    }

    private static let collection = "first-options"

    let clock: Clock
    private let store: (any Store)?
    private let sources: SourcePool
    private let lanes: (usual: WorkLane, others: WorkLane)
    private let lists = Leases<Key, OptionList>()

    init(sources: SourcePool, store: (any Store)?) {
        (self.sources, self.store) = (sources, store)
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
                    lane: defaultName == nil ? lanes.others : lanes.usual,
                    memory: memory(named: variable.defaults.isEmpty && !variable.offersAll ? defaultName : nil))
            }
    }

    /// A default that is only the first option is stored, or a restart would turn its alerts to another host.
    private func memory(named name: String?) -> OptionList.Memory {
        var first = name.flatMap { store?.records(in: Self.collection)[$0]?.string }
        let set = { [store] (option: String) in
            first = option
            guard let name else { return }
            _ = store?.setRecord(.string(option), for: name, in: Self.collection).subscribe(onFailure: { _ in })
        }
        return ({ first }, set)
    }
}
